"""How the party stands, in one sentence for the players."""

from typing import Any

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed


def how_they_are(view: Play[Any], party: list[Character]) -> str:
    """`Oda is down; Tam and Wick are well.`"""
    alike: dict[str, list[str]] = {}
    for character in party:
        alike.setdefault(_state(view, character), []).append(character.known_as)
    clauses = [
        f"{listed(names, most=len(names))} {'is' if len(names) == 1 else 'are'} {state}"
        for state, names in sorted(alike.items(), key=lambda each: each[0] == "well")
    ]
    return f"{'; '.join(clauses)}." if clauses else ""


def _state(view: Play[Any], character: Character) -> str:
    if not character.in_play:
        return "away"
    display = view.rules.display
    state = display.looks(character)
    tones = {span.tone for span in display.public_states(view, character)}
    if state in ("unhurt", "hurt") and (character.disabled or "danger" in tones):
        state = "in a bad way"
    elif state == "unhurt" and ("warn" in tones or character.lacking):
        state = "not at full strength"
    named = [tag.condition.name for tag in character.tags if tag.condition and tag.condition.public]
    if named:
        return f"{state} ({listed(named)})"
    return "well" if state == "unhurt" else state
