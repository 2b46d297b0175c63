"""Plays each file in scenarios/: lines of the table language, with checks between them.

system praxis                first line only: the rule set
= Oda health=4 scars=mind    a character's JSON status; `a.0.b` reaches inside
= table mode=free owed=0     the top-level keys, and the number of items owed
= owed kind=trauma need=6    the first owed item
= log underfed               the last stretch of lines logged this text
! next                       this line is refused, and changes nothing
"""

from pathlib import Path

import pytest

from aftermath.language.tokens import split

SCENARIOS = sorted((Path(__file__).parent / "scenarios").glob("*.txt"))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path, start):
    lines = path.read_text(encoding="utf-8").splitlines()
    named = lines[0].startswith("system ")
    session = start(lines[0].split()[1] if named else "steel-age")
    stretch = []
    for number, line in list(enumerate(lines, 1))[named:]:
        if line[:2] not in ("= ", "! "):
            stretch += [line] * (line.strip()[:1] not in ("", "#"))
            continue
        if stretch:
            session.play(*stretch)
            session.reopen()
            stretch = []
        if line.startswith("!"):
            session.refused(line[2:])
        else:
            check(session, [token.text for token in split(line[2:])], f"{path.name}:{number}")
    session.play(*stretch)


def check(session, words, where):
    subject, *terms = words
    if subject == "log":
        assert " ".join(terms).casefold() in "\n".join(session.log).casefold(), where
        return
    if subject == "table":
        found = session.status | {"owed": len(session.owed)}
    else:
        found = session.owed[0] if subject == "owed" else session[subject]
    for term in terms:
        keys, wanted = term.split("=", 1)
        value = found
        for key in keys.split("."):
            value = value[int(key) if isinstance(value, list) else key]
        assert spell(value) == wanted, f"{where}: {keys}"


def spell(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, [], {}):
        return "none"
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return ",".join(map(spell, value)) if isinstance(value, list) else str(value)
