"""Steel Age on the screens and in the JSON status."""

from collections.abc import Iterator, Sequence

from aftermath.engine.declare.cards import CardLine
from aftermath.engine.declare.display import Display, Measure, Road, those
from aftermath.engine.declare.pieces import Piece, Span
from aftermath.engine.state.events import Tone
from aftermath.engine.text import percent, plural
from aftermath.engine.time.clock import spell_length
from aftermath.rules.steel_age import aging, card, fatigue, legacy, rescue
from aftermath.rules.steel_age.medicine import healers, stabilize
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.rest.sleep import REMEDIES
from aftermath.rules.steel_age.sheet import COMA, LADDER, Fighter, Scar, SteelPlay


class SteelAgeDisplay(Display[Fighter]):
    columns = ("Health", "Fatigue")
    upcoming_title = "Next Aftermath"
    fields_on_card = ("toughness-mod", "healing", "kits")

    def cells(self, play: SteelPlay, character: Fighter) -> Sequence[Piece]:
        tiredness: Tone = "plain" if character.fatigue else "dim"
        if fatigue.spent(play, character):
            tiredness = "danger"
        lingering = f" +{character.lingering}L" if character.lingering else ""
        return play.rules.pool.gauge(character), Span(
            f"{character.fatigue}/{character.toughness}{lingering}", tiredness
        )

    def states(self, play: SteelPlay, character: Fighter) -> list[Span]:
        spans = self._states(play, character, rescue.rounds_to_live(play, character))
        if character.bleeding:
            if (chance := rescue.chance_to_save(play, character)) is not None:
                spans.insert(1, Span(f"{percent(chance)} to save", "danger"))
        elif patient := healers.patient_of(play, character):
            spans.insert(0, Span(f"stabilizing {patient.name}", "accent"))
        for sickness in character.sicknesses:
            title, death = sickness.profile.title, sicknesses.risk(play, character, sickness)
            if death:
                spans.insert(2 * character.bleeding, Span(f"{title} {percent(death)} to kill", "danger"))
            else:
                spans.append(Span(title, "warn"))
            if sickness.regimen and not play.campaign.round:
                spans.append(Span(f"treated every {spell_length(sickness.regimen.every)}", "dim"))
        if character.npc and character.age is not None:
            spans.append(Span(aging.band(character.age), "dim"))
        return spans

    def public_states(self, play: SteelPlay, character: Fighter) -> list[Span]:
        return self._states(play, character, rescue.rounds_to_live(play, character, public=True))

    def _states(self, play: SteelPlay, character: Fighter, left: int | None) -> list[Span]:
        spans = []
        if character.bleeding:
            spans.append(Span(f"BLEEDING {plural(left, 'round')}" if left else "BLEEDING", "danger"))
        elif character.stabilized:
            spans.append(Span("Stabilized", "warn"))
        if character.sicknesses:
            worst = max(sickness.state for sickness in character.sicknesses)
            slowed = "-5 ft" if play.campaign.fight and not character.place else "-25% move"
            spans.append(Span("COMA", "danger") if worst == COMA else Span(f"{LADDER[worst]} {slowed}", "warn"))
        spans += those("warn", {"Helpless": character.helpless, "Wounded": character.health and character.wounded})
        if character.health and fatigue.spent(play, character):
            spans.append(Span("Fatigue at Toughness", "danger"))
        if character.starving:
            spans.append(Span("Starving", "warn"))
        return spans

    def upcoming(self, play: SteelPlay, character: Fighter) -> list[Span]:
        spans = []
        # Someone standing tires only if a fight or a bleeder holds the table, so the mode matters only for them.
        if character.bleeding or (character.wounded and fatigue.tires(character, play.mode_at(character.place))):
            if fatigue.rounds_left(play, character) == 1:
                return [Span(f"Fatigue {character.fatigue + 1}: DIES", "danger")]
            spans.append(Span(f"Fatigue {character.fatigue + 1}", "warn" if character.bleeding else "plain"))
        for venom in sicknesses.venoms(character):
            deadly = any(each.kills for each in sicknesses.tick_outcomes(play, character, venom))
            spans.append(Span("Tick: CAN DIE", "danger") if deadly else Span("venom Tick", "warn"))
        if character.attempt and not play.owed(stabilize.Finish, character):
            later = "Finish next round" if play.campaign.plays_turns else "Finish"
            spans.append(Span("Finish due" if character.attempt.waits else later, "accent"))
        return spans

    def needs(self, play: SteelPlay, character: Fighter) -> Span | None:
        if character.bleeding:
            return Span("stabilize now", "danger")
        if sicknesses.venoms(character):
            return Span("a cure", "danger")
        if character.stabilized:
            return Span("Medical Care", "danger")
        if character.sicknesses:
            return Span(
                "treatment" if not all(each.regimen for each in character.sicknesses) else "more treatment", "warn"
            )
        if character.starving or character.lacking:
            return Span("food", "warn")
        if character.hurt:
            if fit := card.fit_day(play, character):
                date = play.clock.date(fit, short=play.clock.dating is not None)
                return Span(f"sleep: fit {date}", "warn" if character.wounded else "plain")
            return Span(
                REMEDIES.get(card.what_stalls(play, character), "sleep"), "plain" if play.campaign.round else "warn"
            )
        return Span("rest") if character.fatigue or character.lingering else None

    def card(self, play: SteelPlay, character: Fighter) -> Iterator[CardLine]:
        return card.of(play, character)

    def measures(self, character: Fighter) -> list[Measure]:
        return [
            Measure("Health", f"{character.health}/{character.max_health}", not character.hurt),
            Measure("Fatigue", str(character.fatigue), not character.fatigue),
            Measure("Lingering Fatigue", str(character.lingering), not character.lingering),
            *(Measure(sickness.profile.title, LADDER[sickness.state]) for sickness in character.sicknesses),
        ]

    def prospects(self, play: SteelPlay, character: Fighter) -> list[str]:
        only_hurt = character.health and character.hurt and not character.sicknesses
        if only_hurt and (fit := card.fit_day(play, character)):
            return [f"fit on {play.clock.date(fit)}"]
        return super().prospects(play, character)

    def road(self, play: SteelPlay, character: Fighter, days: int) -> Road:
        road = super().road(play, character, days)
        return road if card.fit_day(play, character) else road._replace(marks=())

    def epitaph(self, play: SteelPlay, character: Fighter) -> str:
        return "" if character.predecessor is None else f"successor to {play[character.predecessor].name}"

    def succession(self, play: SteelPlay, character: Fighter) -> list[str]:
        parts = [f"left {legacy.LEGACIES[character.legacy]}"] if character.legacy else []
        if character.successor is not None and not character.in_play:
            parts.append(f"succeeded by {play[character.successor].name}")
        return parts

    def status(self, play: SteelPlay, character: Fighter) -> dict[str, object]:
        return play.rules.status(character) | {
            "rounds_left": rescue.rounds_to_live(play, character),
            "helpless": character.helpless and character.status != "dead",
            "poisons": {sickness.profile.name: sickness.state for sickness in character.sicknesses},
            "scars": [scar.row for scar in character.marks_of(Scar)],
            "contacts": [contact.name for contact in character.contacts],
            "burdens": [burden.text for burden in character.burdens],
            "predecessor": None if character.predecessor is None else play[character.predecessor].name,
            "successor": None if character.successor is None else play[character.successor].name,
            "legacy": character.legacy,
        }

    def looks(self, character: Fighter) -> str:
        if character.helpless:
            return "down"
        if character.wounded:
            return "wounded"
        return "hurt" if character.hurt else "unhurt"

    def caps(self, character: Fighter) -> dict[str, tuple[int, int]]:
        return card.caps(character)
