"""Skills by name, and the one roll of the game: d12 + skill."""

import re
from collections.abc import Iterable
from typing import Any

from aftermath.engine.declare.values import Choices, Value, pick
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import slug
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, words

D12 = Dice(1, 12)
ADVANTAGE = Dice(2, 12, keep=1)
TOP_RANK = 6

MEDICAL = ("field-medicine", "surgery", "herbalism", "restoration")
SAVES = ("endurance", "focus")
TRADES = ("smithing", "leatherworking", "woodworking", "alchemy", "enchanting", "animal-handling", "riding")
# A skill of the table's own is a craft if its name holds one of these.
_CRAFT_WORDS = re.compile(
    "smith|working|craft|mak(?:ing|er)|carpent|mason|tailor|weav|sew|fletch|bowyer|armou?rer|tinker|engineer|jewel|carv|"
    "glass|potter|cobbl|tann|forging|repair|mainten"
)
COMMON = (*MEDICAL, *SAVES, *TRADES)
ALIASES = {"anatomy": "surgery", "medicine": "field-medicine"}
# Put before a name, it says that a skill which looks like a slip is meant.
OWN = "skill-"

FULL_REST_BONUS = 3


class SkillName(Value[str]):
    wanted = "a skill such as smithing or field-medicine"

    def read(self, text: str) -> str:
        if not re.fullmatch(r"[^\W\d][\w-]{0,39}", slug(text)):
            raise self.refuse(text)
        return ALIASES.get(slug(text), slug(text))


SKILL = SkillName()


def label(skill: str) -> str:
    return words(skill).title()


def mistaken_for(name: str, known: Iterable[str]) -> str | None:
    """The known word that `name` is probably a slip for."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(name, list(known), n=1, cutoff=0.8)), None)


def named(play: BanePlay, typed: str) -> str:
    """The skill that a line means: one that the table knows, its beginning, or a new one that is no slip."""
    if typed.startswith(OWN):
        return SKILL.read(typed.removeprefix(OWN))
    known = list(dict.fromkeys([*COMMON, *(skill for hero in play.cast.in_play for skill in hero.skills)]))
    if found := pick(typed, known):
        return found
    if near := mistaken_for(typed, known):
        raise Refusal(f"Nobody has the skill {typed}.", f"Did you mean {near}? For a new skill, type {OWN}{typed}.")
    return typed


def crafts(hero: Hero) -> list[str]:
    """The skills with which they make and mend things, the best first."""
    return sorted(filter(_CRAFT_WORDS.search, hero.skills), key=hero.rank, reverse=True)


def choices(hero: Hero, among: Iterable[str]) -> Choices:
    """Each once, with their rank in it."""
    return [(skill, str(hero.rank(skill) or "")) for skill in dict.fromkeys(among)]


def check(
    hero: Hero,
    title: str,
    skill: str,
    difficulty: Iterable[Term],
    bonuses: Iterable[Term] = (),
    advantage: bool = False,
    **more: Any,
) -> Check:
    """A check with all that helps or hinders whoever rolls it. `more` sets the other fields of `Check`."""
    terms = [Term(label(skill), hero.rank(skill)), *bonuses]
    if hero.suffers("nerve-damage"):
        terms.append(Term("nerve damage", -1))
    if hero.bears("fully-rested"):
        terms.append(Term("fully rested", FULL_REST_BONUS))
    advantage = advantage or hero.bears("well-slept") or (skill == "endurance" and hero.bears("pure-water"))
    base, *rest = difficulty
    counted = (base, *(term for term in rest if term.value))
    return Check(title, ADVANTAGE if advantage else D12, counted, tuple(terms), **more)


def offer_to_roll_on(play: BanePlay) -> str:
    """A check's note, while a skip has more to come."""
    skip = play.campaign.skip
    return "`keep-rolling` rolls this and the rest." if skip and skip.due is not None else ""
