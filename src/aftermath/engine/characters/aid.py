"""Who is able, who is free, and who has the best odds: choosing a healer, or anyone else who helps."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction

from aftermath.engine.declare.arguments import Offer
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check
from aftermath.engine.state.cast import C
from aftermath.engine.state.character import Character

# The check that someone would make, if it were left to them.
Attempt = Callable[[C], Check]

_GONE = {"dead": "is dead", "retired": "has retired", "removed": "is out of play"}


def unable(play: Play[C], character: C) -> str | None:
    """Why they can't act, with their name. They may still be made to resist."""
    if not character.in_play:
        return f"{character.name} {_GONE[character.status]}"
    if why := play.rules.unable(character):
        return f"{character.name} {why}"
    out = next((tag.text for tag in character.tags if tag.disables), None)
    return out and f"{character.name} can't act ({out})"


def unavailable(play: Play[C], character: C) -> str | None:
    """Why they can't take on a patient, with their name."""
    if why := unable(play, character):
        return why
    busy = play.rules.busy(play, character)
    return busy and f"{character.name} {busy}"


def apart(helper: Character, patient: Character) -> str | None:
    """Why the one can't reach the other, with their names."""
    if helper.place == patient.place:
        return None
    one, other = (f"at {each.place}" if each.place else "here" for each in (helper, patient))
    return f"{helper.name} is {one} while {patient.name} is {other}"


def require_able(play: Play[C], actors: Iterable[C], advice: str = "") -> None:
    for actor in actors:
        if why := unable(play, actor):
            raise Refusal(f"{why}. {advice}".strip())


def odds(check: Check) -> tuple[Fraction, int]:
    """To compare two checks. Where the dice are unknown, or both are certain, the better modifiers win."""
    lead = check.target - check.bonus if check.under else check.bonus - check.target
    return check.chance, lead


def candidates(play: Play[C], attempt: Attempt[C], patients: Collection[C] = (), themselves: bool = False) -> list[C]:
    """The able, free party members where the patients are, with the best odds first.

    Ties go to those who are no patient, in table order. The patients are among them only if they may see to
    `themselves`, and then NPCs are too.
    """
    ids = {patient.id for patient in patients}
    places = {patient.place for patient in patients} or {""}
    party = [each for each in play.cast.in_play if not each.npc and each.id not in ids and each.place in places]
    able = [each for each in [*party, *(patients if themselves else ())] if not unavailable(play, each)]
    return sorted(able, key=lambda each: odds(attempt(each)), reverse=True)


def choose(play: Play[C], named: C | None, found: list[C], patient: C) -> C:
    """The one whom the GM named, or else the first of the `candidates` found."""
    helper = named or next((each for each in found if each.place == patient.place), None)
    if helper is None:
        where = f"at {patient.place}" if patient.place else "in the party"
        raise Refusal(f"Nobody {where} is able and free to tend {patient.name}.", "Name someone with by=.")
    if why := apart(helper, patient):
        raise Refusal(f"{why}, so can't tend them.", "Name someone else with by=.")
    if why := unavailable(play, helper):
        raise Refusal(f"{why}, and can't tend anyone.", "Name someone else with by=.")
    return helper


def offer(found: list[C], describe: Callable[[C], str]) -> Offer:
    return Offer(found[0].name if found else "", [(each.name, describe(each)) for each in found])
