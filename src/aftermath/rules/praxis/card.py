"""A survivor's card: what ails them, what they need, and what is to come. Their player reads all but the GM's part."""

from collections.abc import Iterator

from aftermath.engine.camp import camps
from aftermath.engine.characters import aid
from aftermath.engine.declare.cards import CardLine, Reader
from aftermath.engine.declare.display import those
from aftermath.engine.declare.pieces import Span
from aftermath.engine.state.events import Tone, public_cause_of
from aftermath.engine.text import plural
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.timers import Timer
from aftermath.rules.praxis import penalties, rounds
from aftermath.rules.praxis.checks import spell_check
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import bleeding, medics, sickness
from aftermath.rules.praxis.privation import hunger, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, cold, days, frostbite, heat

Spans = Iterator[Span]


def of(play: PraxisPlay, patient: Survivor) -> Iterator[CardLine]:
    overall = penalties.overall(play, patient)
    sections: list[tuple[str, Reader, Spans]] = [
        ("Now", "owner", _dangers(play, patient)),
        ("Now", "owner", _remedies(play, patient)),
        ("Now", "owner", _sicknesses(play, patient, told=True)),
        ("Now", "gm", _sicknesses(play, patient, told=False)),
        ("Now", "gm", iter([Span("Use `heal`, or `kill` if they die.")] * patient.down)),
        (f"Penalties: {overall} to all activities" if overall else "Penalties", "owner", _penalties(play, patient)),
        ("Water and food", "owner", _supplies(play, patient)),
        ("Weather", "owner", _weather(play, patient)),
    ]
    for heading, reader, spans in sections if patient.in_play else ():
        yield from (CardLine(heading, [span], reader) for span in spans)
    for name, count in (("Critical damage", patient.critical), ("Stress", patient.stress)):
        if count:
            yield CardLine("Still carried", [Span(f"{name} {count}")], "owner", is_record=True)


def _due(play: PraxisPlay, patient: Survivor, kind: type[Timer], tone: Tone) -> Spans:
    for timer in patient.timers_of(kind):
        if words := timer.describe(play, patient):
            yield Span(f"{play.clock.when(timer.due)}: {words}.", tone)


def _dangers(play: PraxisPlay, patient: Survivor) -> Spans:
    if flame := fire.flame_on(patient):
        who = "by someone else" if aid.unable(play, patient) else spell_check(fire.douse_check(play, patient, patient))
        yield Span(f"Burning: {flame.critical} Critical and 1d10 Stress a round.", "danger")
        yield Span(f"Put out {who}{', or smother it' if flame.smothers else '; water fails'}.")
    grave = {
        "Down at 0 Health, and unable to act.": patient.down,
        f"Drowning: {breath.DROWNING} damage a round.": patient.drowning,
        f"Bleeding: {bleeding.DAMAGE} damage a round.": patient.bleeding,
        "Necrosis: only treatment stops it.": patient.necroses,
    }
    seconds = breath.seconds_left(play, patient)
    lesser = {
        f"{breath.spell_seconds(seconds)} of breath. A wound or exertion halves it.": seconds,
        "Frostbitten: each day exposed risks necrosis.": patient.frostbite,
        "Sick: it takes Health whenever it strikes.": sickness.shows(patient),
        "Bandaged: it can reopen until Health is full.": patient.wound and not patient.bleeding,
    }
    yield from those("danger", grave)
    yield from _due(play, patient, frostbite.Gangrene, "danger")
    yield from those("warn", lesser)
    yield from _due(play, patient, cold.Thaw, "plain")


def _remedies(play: PraxisPlay, patient: Survivor) -> Spans:
    if count := rounds.rounds_left(play, patient):
        yield Span(f"Down within {plural(count, 'round')}.", "danger")
    for difficulty, needed in (
        (bleeding.DIFFICULTY, patient.bleeding),
        (frostbite.TREATMENT, patient.frostbite or patient.necroses),
    ):
        if needed:
            best = medics.best(play, patient, difficulty, 2)
            yield Span(f"Medical {difficulty}: {best}") if best else Span("Nobody with them is able to help.", "danger")


def _sicknesses(play: PraxisPlay, patient: Survivor, told: bool) -> Spans:
    """Those whose names the players have been told, or the others."""
    for each in patient.sicknesses:
        if told == (public_cause_of(play.cast.archive.entry_events(each.entry)) == each.name):
            yield Span(f"{each.name}: {sickness.describe(patient, each)}.", "warn")


def _penalties(play: PraxisPlay, patient: Survivor) -> Spans:
    for source, amount, scope, until in penalties.of_hazards(play, patient):
        ending = f", until {play.clock.when(until)}" if until else ""
        yield Span(f"{amount} {source}{scope and f', to {scope} only'}{ending}", "warn")
    if total := sum(injury.penalty for injury in patient.injuries if not injury.scope):
        yield Span(f"{total} injuries", "warn")


def _supplies(play: PraxisPlay, patient: Survivor) -> Spans:
    until = {timer.supply: f" until {play.clock.when(timer.due)}" for timer in patient.timers_of(camps.RunsOut)}
    if timer := thirst.next_check(patient):
        dry = thirst.time_dry(play, patient)
        check = thirst.dehydration_check(play, patient, timer.checks, timer.due)
        since = f" for {thirst.spell_drought(dry)}" if dry >= HOUR else ""
        yield Span(f"Water: none{since}. Check on {play.clock.when(timer.due)} {spell_check(check)}.", "warn")
    else:
        yield Span(f"Water: enough{until.get('water', '')}.")
    text = f"Food: {patient.food}{until.get('food', '')}."
    if patient.tamaa:
        text += " Tamaa, feeding on emotions." if patient.emotions else " Tamaa, with no emotions to feed on."
    if patient.starvation:
        text += f" Starving: {hunger.STAGES[patient.starvation]}."
    yield Span(text, "warn" if patient.food != "enough" or patient.starvation else "plain")
    yield from _due(play, patient, hunger.DayOfMarasmus, "danger")
    yield from _due(play, patient, hunger.WeekOfDiet, "danger" if patient.starvation > 1 else "plain")


def _weather(play: PraxisPlay, patient: Survivor) -> Spans:
    weather, ends, when = climate.of(play), days.end_of_day(play), play.clock.when
    if ends is None:
        return
    if patient.place:
        yield Span("Elsewhere, and out of the weather.", "good")
    elif weather.damage:
        gear = f"{'garb' if patient.garb else 'no garb'}, {'wet, ' if patient.wet else ''}" if weather.cold else ""
        damage, period = weather.damage_to(patient), "an hour" if cold.chills_hourly(play) else "a day"
        rate = f"{damage} damage {period}" if damage else "No damage"
        yield Span(f"{rate} ({gear}shelter {patient.shelter}).", "warn" if damage else "good")
    today = days.harm(play, patient, ends)
    if today.damage != days.harm(play, patient, ends + DAY).damage:
        yield Span(f"The day that ends on {when(ends)} costs {today.damage}.", "warn")
    if weather.hot and not patient.place:
        yield Span(f"Exhaustion check on {when(ends)} {spell_check(heat.exhaustion_check(play, patient, ends))}.")
    hour = cold.next_hour(patient)
    due, celsius = (hour, weather.celsius) if hour else (ends, today.frostbite_at)
    if celsius:
        check = frostbite.frostbite_check(play, patient, celsius, due)
        yield Span(f"Frostbite check on {when(due)} {spell_check(check)}.")
