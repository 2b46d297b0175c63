"""Praxis's answers to the engine."""

from aftermath.engine.declare.arguments import Given
from aftermath.engine.harm.damage import lower_maximum, lower_score
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Hold, Peril, RuleSet
from aftermath.engine.time import pauses
from aftermath.rules.praxis import fields, rescue, rounds
from aftermath.rules.praxis.display import PraxisDisplay
from aftermath.rules.praxis.hazards import breath
from aftermath.rules.praxis.medicine import bleeding
from aftermath.rules.praxis.privation import hunger, supplies, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import cold, days


class Praxis(RuleSet[Survivor]):
    character = Survivor
    display = PraxisDisplay()
    fields = fields.FIELDS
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
            pauses.decided(play, character, f"ran out of {supply}")
        if "health" in given:
            bleeding.forget_if_healed(character)
            if character.health:
                character.collapse = None

    def follow(self, play: PraxisPlay, character: Survivor) -> None:
        if not play.campaign.round:
            character.dousing = False
        if not character.necroses:
            pauses.decided(play, character, "gangrene")
        rescue.before_time_moves(play, character)
        cold.follow(play, character)
        thirst.follow(play, character)
        hunger.follow(play, character)

    def is_down(self, character: Survivor) -> bool:
        return character.down

    def at_zero(self, character: Survivor) -> str | None:
        return "is down at 0 Health, and needs `heal`" if character.down else None

    def unable(self, character: Survivor) -> str | None:
        return "is down" if character.down else None

    def busy(self, play: PraxisPlay, character: Survivor) -> str | None:
        return "has spent this round on a fire" if character.dousing else None

    def peril(self, play: PraxisPlay, character: Survivor, damage: int) -> Peril:
        if character.down or damage <= 0:
            return "none"
        besides = sum(loss.damage for loss in (*rounds.losses(character), *rounds.doses(character)))
        return "hurts" if damage + besides < character.health else "drops"

    def open_story(self, character: Survivor) -> int | None:
        return character.collapse

    def joined(self, play: PraxisPlay, character: Survivor) -> None:
        supplies.follow_sheet(character)
        days.arrive(play, character)

    def camped(self, play: PraxisPlay, campers: list[Survivor], given: Given) -> None:
        for camper in campers:
            supplies.follow_camp(camper, given)

    def supplied(self, play: PraxisPlay, character: Survivor, supply: str) -> None:
        supplies.follow_stock(character, supply)

    def misses(self, character: Survivor, supply: str) -> bool:
        return supplies.misses(character, supply)

    def leaving(self, play: PraxisPlay, character: Survivor) -> None:
        days.count(play, character, play.clock.now)

    def arrived(self, play: PraxisPlay, character: Survivor) -> None:
        character.sent_away = bool(character.place)
        days.arrive(play, character)

    def holds(self, character: Survivor) -> Hold | None:
        return rounds.holds(character)

    def end_round(self, play: PraxisPlay) -> None:
        for victim in play.cast.in_play:
            rounds.end_round(play, victim)
        breath.end_round(play)

    def died(self, play: PraxisPlay, character: Survivor) -> None:
        character.wound = character.fire = character.drowning_entry = None
        character.submerged = character.dousing = False
        character.exposure = None

    def spared(self, play: PraxisPlay, character: Survivor) -> None:
        self.joined(play, character)

    def was_away(self, play: PraxisPlay, character: Survivor, minutes: int) -> None:
        rescue.after_absence(play, character, minutes)

    def recalled(self, play: PraxisPlay, character: Survivor) -> None:
        if not character.sent_away:
            days.count(play, character, character.away_since)
        character.sent_away = False
        self.joined(play, character)

    def fitness(self, character: Survivor) -> int:
        return character.fortitude

    def weaken(self, play: PraxisPlay, character: Survivor, fitness: int, dexterity: int, wounds: int) -> list[str]:
        """Fitness is Fortitude, Dexterity is Grace, and the Wound maximum is maximum Health."""
        changes = []
        for name, loss in (("fortitude", fitness), ("grace", dexterity)):
            if loss and not getattr(character, name):
                changes.append(f"{name.title()} stays 0 (the sheet has none to lose)")
            elif loss:
                score, change = lower_score(name.title(), getattr(character, name), loss)
                setattr(character, name, score)
                changes.append(change)
        if wounds:
            character.health, character.max_health, change = lower_maximum(
                "Health", character.health, character.max_health, wounds
            )
            changes.append(change)
        return changes
