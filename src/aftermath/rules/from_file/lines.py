"""The line on which each key and item of a TOML file stands, which no parser tells.

The text is parsed again, with a key after each `=` and each heading that holds its place in the text.
"""

import re
from contextlib import suppress

import tomli

from aftermath.rules.from_file.parts import Path, paths

_STRING = r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'(?:[^']|'(?!''))*+'{3,5}|"(?:[^"\\]|\\.)*+"|'[^']*+\''''
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|(?P<key>=)|(?P<heading>^[ \t]*\[[^\n#,=]+\](?=[ \t]*(#|$)))", re.S | re.M)


def _marked(token: re.Match[str]) -> str:
    mark = f'"@@{token.start()}"'
    return f".{mark} =" if token["key"] else f"{token[0]}\n{mark} = 0" if token["heading"] else token[0]


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text
        self._places: dict[Path, int] = {}
        with suppress(ValueError):
            for *steps, last in filter(None, paths(tomli.loads(_TOKEN.sub(_marked, text.replace("\xa0", " "))))):
                if str(last).startswith("@@"):
                    path = tuple(step for step in steps if not str(step).startswith("@@"))
                    for end in range(len(path)):
                        self._places.setdefault(path[: end + 1], int(str(last)[2:]))

    def of(self, path: Path) -> int:
        """That of the nearest table around it, if it is not in the file."""
        while path and path not in self._places:
            path = path[:-1]
        return 1 + self._text.count("\n", 0, self._places.get(path, 0))
