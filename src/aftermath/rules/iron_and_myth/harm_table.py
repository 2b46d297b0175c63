"""Which Ability each kind of harm usually injures. It is only ever a suggestion."""

import re

from aftermath.engine.declare.values import Word

HARMS = {
    "str": ("broken-bone", "crushing", "trauma"),
    "agi": ("cut", "pierced", "torn-muscle", "impaired-movement"),
    "con": ("blood-loss", "poison", "sickness", "burn", "shock"),
    "lor": ("curse", "memory", "confusion", "psychic"),
    "pre": ("fear", "despair", "charm", "domination", "spiritual"),
}
ABILITY_FOR = {harm: ability for ability, harms in HARMS.items() for harm in harms}
HARM = Word(
    {harm: ability.upper() for harm, ability in ABILITY_FOR.items()},
    {f"{harm}s": harm for harm in ("broken-bone", "cut", "torn-muscle", "burn", "curse")},
)

# How a harm is named in a cause, where that is more than its own word.
_SPELLINGS = {
    "broken-bone": r"broken (?:bone|arm|leg|rib)|fractur",
    "crushing": "crush",
    "cut": r"cut(?:s|ting)?\b|slash",
    "pierced": r"pierc|stab(?:s|bed|bing)?\b",
    "torn-muscle": "torn muscle",
    "impaired-movement": "impaired movement|hamstr",
    "blood-loss": "blood loss|bleed",
    "poison": "poison|venom",
    "sickness": "sick(?!le)|disease|fever",
    "burn": r"burn(?:s|t|ed|ing)?\b|fire|flam",
    "memory": "memor(?:y|ies)",
    "confusion": "confus",
    "fear": r"fear\b|terror",
    "domination": "dominat",
}


def named_in(cause: str) -> str:
    """The harm that the GM's own words name, if any."""
    return next((harm for harm in ABILITY_FOR if re.search(rf"\b(?:{_SPELLINGS.get(harm, harm)})", cause, re.I)), "")


def spell(harm: str) -> str:
    return harm.replace("-", " ")
