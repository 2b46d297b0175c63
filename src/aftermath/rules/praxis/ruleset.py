"""Praxis's answers to the engine."""

from aftermath.engine import triggers
from aftermath.engine.declare.arguments import Given
from aftermath.engine.harm.damage import lower_score
from aftermath.engine.harm.pools import Blow, Peril, Pool
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Aptitude, Hold, RuleSet
from aftermath.engine.time import pauses
from aftermath.rules.praxis import fields, health, rescue, rounds
from aftermath.rules.praxis.display import PraxisDisplay
from aftermath.rules.praxis.hazards import breath
from aftermath.rules.praxis.medicine import bleeding
from aftermath.rules.praxis.privation import hunger, supplies, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import cold, days


def _follow(play: PraxisPlay, character: Survivor) -> None:
    if not play.campaign.round:
        character.dousing = False
    if not character.necroses:
        pauses.decided(play, character, "gangrene")
    character.water = "water" not in character.lacking
    if ("food" in character.lacking) != (character.food == "none"):
        supplies.follow_stock(character, "food")
    rescue.before_time_moves(play, character)
    cold.follow(play, character)
    thirst.follow(play, character)
    hunger.follow(play, character)


def _joined(play: PraxisPlay, character: Survivor) -> None:
    supplies.follow_sheet(character)
    days.arrive(play, character)


def _camped(play: PraxisPlay, campers: list[Survivor], given: Given) -> None:
    for camper in campers:
        for supply in ("water", "food"):
            if given.get(supply, supplies.SHORT) != supplies.SHORT:
                supplies.follow_stock(camper, supply)
        supplies.follow_camp(camper, given)


def _end_round(play: PraxisPlay) -> None:
    for victim in play.cast.in_play:
        rounds.end_round(play, victim)
    breath.end_round(play)


def _died(play: PraxisPlay, character: Survivor) -> None:
    character.wound = character.fire = character.drowning_entry = None
    character.submerged = character.dousing = False
    character.exposure = None


def _recalled(play: PraxisPlay, character: Survivor, minutes: int) -> None:
    if minutes:
        rescue.after_absence(play, character, minutes)
    if not character.sent_away:
        days.count(play, character, character.away_since)
    character.sent_away = False
    _joined(play, character)


def _move(play: PraxisPlay, character: Survivor, place: str) -> None:
    days.count(play, character, play.clock.now)
    left, character.place, character.sent_away = character.place, place, bool(place)
    days.arrive(play, character)
    character.place = left


class Health(Pool[Survivor]):
    plight = "is down at 0 Health, and needs `heal`"

    def strike(self, play: PraxisPlay, victim: Survivor, blow: Blow) -> None:
        health.wound(play, victim, blow.amount, blow.cause)

    def peril(self, play: PraxisPlay, character: Survivor, damage: int) -> Peril:
        if character.down or damage <= 0:
            return "none"
        besides = sum(loss.damage for loss in (*rounds.losses(character), *rounds.doses(character)))
        return "hurts" if damage + besides < character.health else "drops"


HEALTH = Health("health", "Health")


class Praxis(RuleSet[Survivor]):
    character = Survivor
    display = PraxisDisplay()
    pool = HEALTH
    fields = fields.FIELDS
    triggers = (
        triggers.JOINS.then(_joined),
        triggers.CHANGES.then(_follow),
        triggers.ROUND_ENDS.then(_end_round),
        triggers.CAMPS.then(_camped),
        triggers.MOVES.then(_move),
        triggers.RETURNS.then(_recalled),
        triggers.DIES.then(_died),
        triggers.SPARED.then(_joined),
    )
    topics = ("Fight", "Medicine", "Survival", "Hazards")
    camp = supplies.OPTIONS

    def fill(self, character: Survivor, given: Given, new: bool) -> None:
        super().fill(character, given, new)
        if character.tamaa:
            if given.get("starvation"):
                raise Refusal("A Tamaa does not starve. Leave starvation= out, or add tamaa=no.")
            character.starvation = 0
        if not new and given.keys() & {"water", "food"}:
            supplies.follow_sheet(character)

    def correct(self, play: PraxisPlay, character: Survivor, given: Given) -> None:
        if character.in_play and given.keys() & {"garb", "wet", "shelter"}:
            days.count(play, character, play.clock.now)
        super().correct(play, character, given)
        fields.correct_hazards(play, character, given)
        for supply in given.keys() & {"water", "food"}:
            pauses.decided(play, character, supply)
        if "health" in given:
            bleeding.forget_if_healed(character)
            if character.health:
                character.collapse = None

    def unable(self, character: Survivor) -> str | None:
        return "is down" if character.down else None

    def busy(self, play: PraxisPlay, character: Survivor) -> str | None:
        return "has spent this round on a fire" if character.dousing else None

    def misses(self, character: Survivor, supply: str) -> bool:
        return supplies.misses(character, supply)

    def holds(self, character: Survivor) -> Hold | None:
        return rounds.holds(character)

    def score(self, character: Survivor, aptitude: Aptitude) -> int:
        return character.fortitude if aptitude == "body" else character.grace

    def lower(self, play: PraxisPlay, character: Survivor, aptitude: Aptitude, loss: int) -> str:
        name, before = "fortitude" if aptitude == "body" else "grace", self.score(character, aptitude)
        if not before:
            return f"{name.title()} stays 0 (the sheet has none to lose)"
        score, change = lower_score(name.title(), before, loss)
        setattr(character, name, score)
        return change
