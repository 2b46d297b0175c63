"""Poison profiles: the book's six, and the GM's own."""

from collections.abc import Mapping
from typing import Any

from aftermath.engine.conditions.definitions import KEEP
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, Setting, command
from aftermath.engine.declare.values import DURATION, NAME, Either, Number, pick
from aftermath.engine.prepared import options
from aftermath.engine.prepared.entries import Prepared, key_of, readable_entries
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.campaign import Shared
from aftermath.engine.text import listed, slug
from aftermath.engine.time.clock import DAY, HOUR, spell_length
from aftermath.engine.time.durations import Length
from aftermath.rules.steel_age.sheet import COMA, LADDER, Profile, SteelPlay

COMA_FAILURES = Setting("coma-failures", Number(1, 2), "1", "Failed Ticks in Coma that kill, for the book's poisons")
PREPARED_SECTION = "poisons"

# CM, onset, tick, Max State. Those that reach Coma have the Death Rule.
_BOOK: dict[str, tuple[int, int, Any, int]] = {
    "tainted-water": (8, HOUR, 2 * HOUR, 2),
    "spoiled-meat": (8, 2 * HOUR, 2 * HOUR, 2),
    "marsh-fever": (10, DAY, "sleep", 2),
    "wound-rot": (12, DAY, DAY, 3),
    "serpent-venom": (12, 0, "round", 3),
    "assassins-draught": (14, 0, "round", 3),
}
ONSET = Either(DURATION, ("now",))
TICK = Either(DURATION, ("round", "sleep"))


def _offer_death_rule(play: SteelPlay, given: Given) -> Offer | None:
    return Offer(hint="1 or 2, or nothing for no Death Rule.") if given.get("max") == COMA else None


_PARTS = (
    Option("cm", Number(), "Potency (CM)", required=True, default="10", hint="The book uses 8, 10, 12, 14 or 16."),
    Option("onset", ONSET, "Onset", required=True, default="now"),
    Option("tick", TICK, "Tick", required=True, default="round"),
    Option("max", Number(1, 3), "Max State", required=True, default="2", hint="1 Noxious · 2 Sickened · 3 Coma"),
    Option("dies", Number(1, 2), "Failed Ticks in Coma that kill", asked=True, offer=_offer_death_rule),
)


class OwnPoisons(Shared):
    kind = "own-poisons"

    profiles: dict[str, Profile] = {}


def names(play: SteelPlay) -> list[str]:
    to_prepare = (slug(entry.name) for entry in readable_entries(play.preparations, PREPARED_SECTION).values())
    return list(dict.fromkeys([*_BOOK, *play.shared(OwnPoisons).profiles, *to_prepare]))


def find(play: SteelPlay, text: str) -> Profile:
    """The campaign's own profile of that name, else the one prepared for every campaign, else the book's."""
    name = pick(text, names(play))
    if name is None:
        # If the file can't be read, that is the likelier cause, and this refuses with it.
        play.preparations.entries(PREPARED_SECTION)
        raise Refusal(
            f"There is no poison {text[:40]}.", f"Choose {listed(names(play), 'or')}, or define it: `poison`."
        )
    if own := play.shared(OwnPoisons).profiles.get(name):
        return own
    try:
        prepared = play.preparations.entries(PREPARED_SECTION).get(key_of(name))
    except Refusal as refusal:
        play.replies.append(f"The book's poison was used. {refusal}")
        prepared = None
    if prepared:
        with prepared.reading():
            return _build(prepared.name, options.read(prepared, _PARTS))
    cm, onset, tick, worst = _BOOK[name]
    return Profile(name=name, cm=cm, onset=onset, tick=tick, max_state=worst, dies=None if worst == COMA else 0)


def failures_to_die(play: SteelPlay, profile: Profile) -> int:
    return play.setting(COMA_FAILURES) if profile.dies is None else profile.dies


def describe(play: SteelPlay, profile: Profile) -> str:
    times = _times(profile)
    worst = "can kill" if failures_to_die(play, profile) else f"up to {LADDER[profile.max_state]}"
    return f"CM {profile.cm}, onset {times['onset']}, Tick {times['tick']}, {worst}"


def _times(profile: Profile) -> dict[str, str]:
    tick = spell_length(profile.tick) if isinstance(profile.tick, int) else profile.tick
    return {"onset": spell_length(profile.onset) if profile.onset else "now", "tick": tick}


def overridden(profile: Profile, parts: Mapping[str, Any]) -> Profile:
    """A profile with the typed `cm`, `onset` and `tick`."""
    values = {name: parts[name] for name in ("cm", "onset", "tick") if name in parts}
    for name, value in values.items():
        if isinstance(value, Length):
            values[name] = value.minutes
        elif value == "now":
            values[name] = 0
    return profile.model_copy(update=values)


def _build(name: str, parts: Mapping[str, Any]) -> Profile:
    if not slug(name).strip("-"):
        raise Refusal("A poison needs a name with a letter in it.")
    if "dies" in parts and parts["max"] != COMA:
        raise Refusal("Only a poison that reaches Coma can kill.", "Use max=3, or leave out dies=.")
    blank = Profile(name=slug(name), cm=0, onset=0, tick="round", max_state=parts["max"], dies=parts.get("dies", 0))
    return overridden(blank, parts)


@command(
    "poison",
    "Define a poison or sickness of your own",
    Arg("name", NAME, "Name"),
    *_PARTS,
    KEEP,
    topic="Poison",
    key="l v",
)
def define(play: SteelPlay, name: str, keep: bool = False, **parts: Any) -> None:
    profile = _build(name, parts)
    play.shared(OwnPoisons).profiles[profile.name] = profile
    play.say(f"{profile.title} is defined: {describe(play, profile)}")
    if keep:
        typed = {key: str(value) for key, value in parts.items()} | _times(profile)
        play.to_prepare.append((PREPARED_SECTION, Prepared(profile.name, typed)))
