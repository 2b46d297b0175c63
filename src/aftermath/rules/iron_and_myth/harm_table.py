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

# How a cause may name each harm, in the order tried: the book's phrases, its single words, and then other words.
_BOOK_PHRASES = {
    "broken-bone": "broken (?:bone|arm)|cracked rib",
    "crushing": "crushing blow",
    "trauma": "heavy trauma",
    "cut": "deep cut",
    "pierced": "pierced limb",
    "torn-muscle": "torn muscle",
    "impaired-movement": "impaired movement",
    "blood-loss": "blood loss",
    "memory": "memory damage",
    "confusion": "magical confusion",
    "psychic": "psychic harm",
    "spiritual": "spiritual (?:pressure|trauma)",
}
_BOOK_WORDS = {
    "cut": r"cut(?:s|ting)?\b",
    "poison": "poison",
    "sickness": "sick(?!le)",
    "burn": r"burn(?:s|t|ed|ing)?\b",
    "shock": "shock",
    "curse": "curse",
    "fear": r"fear\b|terror",
    "despair": "despair",
    "charm": "charm",
    "domination": "dominat",
}
_OTHER_WORDS = {
    "psychic": "psychic",
    "spiritual": "spiritual",
    "memory": "memor(?:y|ies)",
    "confusion": "confus",
    "broken-bone": "broken (?:leg|rib)|fractur",
    "crushing": "crush",
    "cut": "slash",
    "pierced": r"pierc|stab(?:s|bed|bing)?\b",
    "impaired-movement": "hamstr",
    "blood-loss": "bleed",
    "poison": "venom",
    "sickness": "disease|fever",
    "burn": "fire|flam",
    "trauma": "trauma",
}


def named_in(cause: str) -> str:
    """The harm that the GM's own words name, if any."""
    for spellings in (_BOOK_PHRASES, _BOOK_WORDS, _OTHER_WORDS):
        for harm, pattern in spellings.items():
            if re.search(rf"\b(?:{pattern})", cause, re.IGNORECASE):
                return harm
    return ""


def spell(harm: str) -> str:
    return harm.replace("-", " ")
