"""Steel Age on the screens and in the JSON status."""

from collections.abc import Mapping, Sequence

from aftermath.engine.declare.display import Display, Harm, Measure
from aftermath.engine.declare.pieces import Gauge, Piece, Section, Span, line
from aftermath.engine.state.events import Event, Tone
from aftermath.engine.text import percent, plural
from aftermath.engine.time.clock import day_of, spell_length
from aftermath.rules.steel_age import aging, fatigue, forecast, infirmary, legacy, own_scars, scars
from aftermath.rules.steel_age.medicine import healers, stabilize
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.sheet import ATTRIBUTES, COMA, LADDER, Fighter, Scar, SteelPlay


class SteelAgeDisplay(Display[Fighter]):
    columns = ("Health", "Fatigue")
    upcoming_title = "Next Aftermath"

    def cells(self, play: SteelPlay, character: Fighter) -> Sequence[Piece]:
        health: Tone = "warn" if character.wounded else "good"
        if character.health == 0:
            health = "danger"
        tiredness: Tone = "plain" if character.fatigue else "dim"
        if fatigue.spent(play, character):
            tiredness = "danger"
        lingering = f" +{character.lingering}L" if character.lingering else ""
        return (
            Gauge(character.health, character.max_health, health),
            Span(f"{character.fatigue}/{character.toughness}{lingering}", tiredness),
        )

    def states(self, play: SteelPlay, character: Fighter) -> list[Span]:
        spans = self._states(play, character, forecast.rounds_to_live(play, character))
        if character.bleeding:
            spans.insert(1, Span(f"{percent(forecast.rescue(play, character))} to save", "danger"))
        elif patient := healers.patient_of(play, character):
            spans.insert(0, Span(f"stabilizing {patient.name}", "accent"))
        for sickness in character.sicknesses:
            if sickness.regimen and not play.campaign.round:
                spans.append(Span(f"treated every {spell_length(sickness.regimen.every)}", "dim"))
        if character.npc and character.age is not None:
            spans.append(Span(aging.band(character.age), "dim"))
        return spans

    def public_states(self, play: SteelPlay, character: Fighter) -> list[Span]:
        return self._states(play, character, forecast.rounds_to_live(play, character, public=True))

    def _states(self, play: SteelPlay, character: Fighter, left: int | None) -> list[Span]:
        spans = []
        if left:
            spans.append(Span(f"BLEEDING {plural(left, 'round')}", "danger"))
        elif character.stabilized:
            spans.append(Span("Stabilized", "warn"))
        if character.sicknesses:
            worst = max(sickness.state for sickness in character.sicknesses)
            slowed = "-5 ft" if play.campaign.fight and not character.place else "-25% move"
            spans.append(Span("COMA", "danger") if worst == COMA else Span(f"{LADDER[worst]} {slowed}", "warn"))
        if character.helpless:
            spans.append(Span("Helpless", "warn"))
        if character.health and character.wounded:
            spans.append(Span("Wounded", "warn"))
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
            deadly = sicknesses.can_kill(play, character, venom)
            spans.append(Span("Tick: CAN DIE", "danger") if deadly else Span("venom Tick", "warn"))
        if character.attempt and not play.owed(stabilize.Finish, character):
            later = "Finish next round" if play.campaign.plays_turns else "Finish"
            spans.append(Span("Finish due" if character.attempt.waits else later, "accent"))
        return spans

    def needs(self, play: SteelPlay, character: Fighter) -> Span | None:
        return infirmary.needs(play, character)

    def details(self, play: SteelPlay, character: Fighter) -> list[Section]:
        return infirmary.details(play, character)

    def measures(self, character: Fighter) -> list[Measure]:
        health, most = character.health, character.max_health
        return [
            Measure("Health", f"{health}/{most}", health == most),
            Measure("Fatigue", str(character.fatigue), not character.fatigue),
            Measure("Lingering Fatigue", str(character.lingering), not character.lingering),
            *(Measure(sickness.profile.title, LADDER[sickness.state]) for sickness in character.sicknesses),
        ]

    def prospects(self, play: SteelPlay, character: Fighter) -> list[str]:
        only_hurt = 0 < character.health < character.max_health and not character.sicknesses
        if only_hurt and (fit := infirmary.fit_day(play, character)):
            return [f"fit on {play.clock.date(fit)}"]
        return super().prospects(play, character)

    def record(self, play: SteelPlay, character: Fighter) -> list[Section]:
        lists = {
            "Caps, then and now": _caps(character),
            "Sicknesses survived": character.survived,
            "Contacts": [f"{each.name}, {each.standing}" for each in character.contacts],
            "Burdens": [f"{number}. {each.kind}: {each.text}" for number, each in enumerate(character.burdens, 1)],
        }
        return [Section(title, [line(text) for text in texts]) for title, texts in lists.items() if texts]

    def epitaph(self, play: SteelPlay, character: Fighter) -> str:
        parts = [] if character.predecessor is None else [f"successor to {play[character.predecessor].name}"]
        if character.legacy:
            parts.append(f"left {legacy.LEGACIES[character.legacy]}")
        if character.successor is not None and not character.in_play:
            parts.append(f"succeeded by {play[character.successor].name}")
        return ", ".join(parts)

    def status(self, play: SteelPlay, character: Fighter) -> dict[str, object]:
        return play.rules.status(character) | {
            "rounds_left": forecast.rounds_to_live(play, character),
            "helpless": character.helpless and character.status != "dead",
            "poisons": {sickness.profile.name: sickness.state for sickness in character.sicknesses},
            "scars": [scar.kind for scar in character.scars],
            "contacts": [contact.name for contact in character.contacts],
            "burdens": [burden.text for burden in character.burdens],
            "predecessor": None if character.predecessor is None else play[character.predecessor].name,
            "successor": None if character.successor is None else play[character.successor].name,
            "legacy": character.legacy,
        }

    def condition(self, character: Fighter) -> str:
        if character.helpless:
            return "down"
        if character.wounded:
            return "wounded"
        return "hurt" if character.health < character.max_health else "unhurt"

    def lasting_harm(self, character: Fighter) -> list[str]:
        return [scars.public_label(scar) for scar in character.scars]

    def harms(self, character: Fighter, chronicle: Mapping[str, Sequence[Event]]) -> list[Harm]:
        logged = {False: [*chronicle.get(own_scars.SCARRED.kind, ())], True: [*chronicle.get(scars.OLD_SCAR.kind, ())]}
        harms = []
        for scar in character.scars:
            event = next((each for each in logged[scar.old] if _tells_of(each, scar)), None)
            if event:
                logged[scar.old].remove(event)
            what = scar.text or scars.label(scar.kind)
            what += f"; {scar.effect}" if scar.effect else ""
            entry = scar.entry or (event.entry if event else None)
            name = "" if scar.public else scar.text
            harms.append(Harm(what, scars.public_label(scar), None if scar.old else scar.day, entry, name))
        return harms

    def caps(self, character: Fighter) -> list[str]:
        now = {"health": character.max_health} | {name: each.cap for name, each in character.attributes.items()}
        lines = []
        for name, cap in now.items():
            kinds = ("health", "catastrophic") if name == "health" else (name,)
            lost = _lost_to([scar for scar in character.scars if scar.kind in kinds])
            if lost and cap is not None:
                lines.append(f"{name.title()} cap {cap + lost} → {cap}")
        return lines


def _tells_of(event: Event, scar: Scar) -> bool:
    if day_of(event.minute) != scar.day:
        return False
    if scar.old:
        return event.text.endswith(f": {scar.text or scars.label(scar.kind)}")
    if scar.entry is not None:
        return event.entry == scar.entry
    if scar.text and not event.text.endswith(f": {scar.text}"):
        return False
    return event.facts.get("scar") == scars.public_label(scar)


def _lost_to(theirs: list[Scar]) -> int:
    return sum(1 if scar.old else scar.maximum_lost for scar in theirs)


def _caps(fighter: Fighter) -> list[str]:
    def then_and_now(name: str, now: int | None, kinds: tuple[str, ...]) -> str:
        theirs = [scar for scar in fighter.scars if scar.kind in kinds]
        if now is None:
            return f"{name} cap unknown" + (f", {len(theirs)} lower than it was" if theirs else "")
        lost = _lost_to(theirs)
        return f"{name} {now + lost} → {now}" if lost else f"{name} {now}"

    lines = [then_and_now("Health", fighter.max_health, ("health", "catastrophic"))]
    for name in ATTRIBUTES:
        attribute = fighter.attributes.get(name)
        if attribute or any(scar.kind == name for scar in fighter.scars):
            score = f" (score {attribute.score})" if attribute else ""
            lines.append(then_and_now(name.title(), attribute.cap if attribute else None, (name,)) + score)
    return lines
