"""A patient's page of the Infirmary: what is urgent, then penalties, supplies and the weather."""

from aftermath.engine.camp import camps
from aftermath.engine.characters import aid
from aftermath.engine.declare.pieces import Line, Section, Span, line
from aftermath.engine.text import plural
from aftermath.engine.time.clock import HOUR, WEEK
from aftermath.rules.praxis import penalties, rounds
from aftermath.rules.praxis.checks import spell_check
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import bleeding, injuries, medics, sickness
from aftermath.rules.praxis.privation import hunger, outlook, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, cold, forecast, frostbite


def needs(play: PraxisPlay, patient: Survivor) -> Span | None:
    weather = climate.of(play)
    starved = patient.food != "enough" and not (patient.tamaa and patient.emotions)
    wants = (
        (patient.drowning, Span("air now", "danger")),
        (patient.fire, Span("dousing now", "danger")),
        (patient.bleeding, Span("a bandage now", "danger")),
        (patient.starvation == hunger.MARASMUS and starved, Span("food now", "danger")),
        (patient.down, Span("healing", "danger")),
        (patient.necroses, Span("frostbite treated", "danger")),
        (patient.submerged, Span("air", "warn")),
        (patient.sicknesses, Span("a cure", "warn")),
        (not patient.water, Span("water", "warn")),
        (weather.bites(patient), Span("dry clothes" if patient.garb else "warm garb", "warn")),
        (starved, Span("food or emotions" if patient.tamaa else "food", "warn")),
        (patient.frostbite, Span("a day of warmth", "warn")),
        (weather.damage_to(patient), Span("shelter", "warn")),
        (patient.starvation, Span(f"{plural(patient.starvation, 'week')} of food", "warn")),
        (patient.health < patient.max_health or patient.critical, Span("healing")),
        (patient.injuries, Span("time to mend")),
    )
    return next((span for wanted, span in wants if wanted), None)


def details(play: PraxisPlay, patient: Survivor) -> list[Section]:
    overall = penalties.overall(play, patient)
    sections = {
        "Now": _urgent(play, patient),
        f"Penalties: {overall} to all activities" if overall else "Penalties": _penalties(play, patient),
        "Water and food": [_water(play, patient), *_food(play, patient)],
        "Weather": forecast.lines(play, patient),
        "Illness and poison": [line(f"{s.name}: {sickness.course(patient, s)}.", "warn") for s in patient.sicknesses],
        "Injuries": injury_lines(play, patient),
        "Sheet": _sheet(patient),
    }
    return [Section(title, lines) for title, lines in sections.items() if lines]


def injury_lines(play: PraxisPlay, patient: Survivor) -> list[Line]:
    return [
        line(f"{number}. {injury.text}, {play.clock.date(injury.day)}: {injuries.effect(injury)}")
        for number, injury in enumerate(patient.injuries, 1)
    ]


def _best_medic(play: PraxisPlay, patient: Survivor, difficulty: int) -> Line:
    best = medics.candidates(play, [patient], difficulty)[:2]
    found = [f"{medic.name} ({medics.describe(play, medic, difficulty)})" for medic in best]
    if not found:
        where = f"at {patient.place}" if patient.place else "in the party"
        return line(f"Nobody {where} is able to help.", "danger")
    return (Span(f"Medical {difficulty}: ", "dim"), Span(" or ".join(found)))


def _urgent(play: PraxisPlay, patient: Survivor) -> list[Line]:
    lines = []
    if patient.down:
        lines.append(line("Down at 0 Health: `heal`, or `kill` if they die.", "danger"))
    if patient.drowning:
        lines.append(line(f"Drowning: {breath.DROWNING} damage a round.", "danger"))
    elif patient.submerged:
        left = breath.spell_seconds(breath.seconds_left(play, patient))
        lines.append(line(f"{left} of breath. A wound or exertion halves it.", "warn"))
    if flame := fire.flame_on(patient):
        douse = spell_check(fire.douse_check(play, patient, patient))
        lines.append(line(f"Burning: {flame.critical} Critical and 1d10 Stress a round.", "danger"))
        who = "by someone else" if aid.unable(play, patient) else douse
        lines.append(line(f"Put out {who}{', or smother it' if flame.smothers else '; water fails'}."))
    if patient.bleeding:
        lines.append(line(f"Bleeding: {bleeding.DAMAGE} damage a round.", "danger"))
        lines.append(_best_medic(play, patient, bleeding.DIFFICULTY))
    elif patient.wound:
        lines.append(line("Bandaged: it can reopen until Health is full.", "dim"))
    if count := rounds.rounds_left(play, patient):
        lines.append(line(f"Down within {plural(count, 'round')}.", "danger"))
    for timer in patient.timers_of(frostbite.Gangrene):
        lines.append(line(f"Necrosis, {timer.part}: gangrene on {play.clock.when(timer.due)}.", "danger"))
    if patient.frostbite:
        lines.append(line("Frostbitten: each day exposed risks necrosis.", "warn"))
        lines += [line(f"It eases on {play.clock.when(thaw.due)}.") for thaw in patient.timers_of(cold.Thaw)]
    if patient.frostbite or patient.necroses:
        lines.append(_best_medic(play, patient, frostbite.TREATMENT))
    return lines


def _penalties(play: PraxisPlay, patient: Survivor) -> list[Line]:
    return [
        (
            Span(f"{penalty.amount} {penalty.source}", "warn"),
            Span(f", to {penalty.scope} only" if penalty.scope else ""),
            Span("" if penalty.until is None else f", until {play.clock.when(penalty.until)}", "dim"),
        )
        for penalty in penalties.itemised(play, patient)
    ]


def _water(play: PraxisPlay, patient: Survivor) -> Line:
    timer = thirst.next_check(patient)
    if (ends := camps.runs_out(patient, "water")) is not None:
        due, when = ends + thirst.free_time(patient), play.clock.when
        check = thirst.dehydration_check(play, patient, 0, due)
        return line(f"Water: until {when(ends)}. Then a check on {when(due)} {spell_check(check)}.")
    if timer is None:
        return line(f"Water: {'enough' if patient.water else 'none'}.")
    dry = thirst.time_dry(play, patient)
    check = thirst.dehydration_check(play, patient, timer.checks, timer.due)
    since = f" for {thirst.spell_drought(dry)}" if dry >= HOUR else ""
    return line(f"Water: none{since}. Check on {play.clock.when(timer.due)} {spell_check(check)}.", "warn")


def _food(play: PraxisPlay, patient: Survivor) -> list[Line]:
    ends = camps.runs_out(patient, "food")
    text = f"Food: {patient.food}." if ends is None else f"Food: {patient.food} until {play.clock.when(ends)}."
    if patient.tamaa:
        text += " Tamaa, feeding on emotions." if patient.emotions else " Tamaa, with no emotions to feed on."
    if patient.starvation:
        text += f" Starving: {hunger.STAGES[patient.starvation]}."
    lines = [line(text, "warn" if patient.food != "enough" or patient.starvation else "plain")]
    for timer in (*patient.timers_of(hunger.DayOfMarasmus), *patient.timers_of(hunger.WeekOfDiet)):
        if what := timer.describe(play, patient):
            lines.append(
                line(f"{play.clock.when(timer.due)}: {what}.", "danger" if patient.starvation > 1 else "plain")
            )
    for week in outlook.weeks(patient, ends + WEEK) if ends is not None else ():
        if week.checked:
            lines.append(line(f"{play.clock.when(week.ends)}: starvation check at {hunger.DIFFICULTY}."))
        elif week.declines_to:
            lines.append(line(f"{play.clock.when(week.ends)}: declines to {hunger.STAGES[week.declines_to]}.", "warn"))
    return lines


def _sheet(patient: Survivor) -> list[Line]:
    rows = (
        ("stress", "critical", "armor", "shelter"),
        ("fortitude", "grace", "power", "intuition"),
        ("athletics", "survival", "medical", "dodge"),
    )
    return [line(", ".join(f"{name.title()} {getattr(patient, name)}" for name in row)) for row in rows]
