"""The line on which each key and item of a TOML file stands, which no parser tells."""

import re
from collections import Counter, deque

Path = tuple[str | int, ...]

_STRING = r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'(?:[^']|'(?!''))*+'{3,5}|"(?:[^"\\]|\\.)*+"|'[^']*+\''''
_TOKEN = re.compile(rf"""{_STRING}|#[^\n]*|[][{{}},=\n]|[^][{{}},=\n#"']+""", re.DOTALL)


class Lines:
    """The text must be valid TOML."""

    def __init__(self, text: str) -> None:
        self._found: dict[Path, int] = {}
        self._tokens: deque[tuple[str, int]] = deque()
        number = 1
        for token in _TOKEN.findall(text):
            if token.strip() and not token.startswith("#"):
                self._tokens.append((token.strip(), number))
            number += token.count("\n")
        self._read_tables()

    def of(self, path: Path) -> int:
        """That of the nearest table around it, if it is not in the file."""
        return next((self._found[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self._found), 1)

    def _read_tables(self) -> None:
        table: Path = ()
        items: Counter[Path] = Counter()
        while self._tokens:
            if not self._take("["):
                self._read_value(table + self._key())
                continue
            is_item, table = self._take("["), ()
            *outer, last = self._key()
            for part in outer:
                table += (part, items[*table, part] - 1) if items[*table, part] else (part,)
            table += (last,)
            if is_item:
                items[table] += 1
                table += (items[table] - 1,)
            self._note(table)
            self._take("]")
            self._take("]")

    def _read_value(self, path: Path) -> None:
        self._take("=")
        self._note(path)
        opening, count = self._tokens.popleft()[0], 0
        while opening in ("[", "{") and not self._take("]" if opening == "[" else "}"):
            self._read_value(path + (self._key() if opening == "{" else (count,)))
            self._take(",")
            count += 1

    def _key(self) -> Path:
        parts: list[str] = []
        while self._tokens[0][0] not in ("=", "]"):
            token = self._tokens.popleft()[0]
            parts += [token[1:-1]] if token[0] in "\"'" else token.replace(".", " ").split()
        return tuple(parts)

    def _note(self, path: Path) -> None:
        for end in range(len(path)):
            self._found.setdefault(path[: end + 1], self._tokens[0][1])

    def _take(self, mark: str) -> bool:
        return bool(self._tokens and self._tokens[0][0] == mark and self._tokens.popleft())
