"""A patient's page of the Infirmary: what is urgent, then penalties, supplies and the weather."""

from aftermath.engine.declare.display import Line, Section, Span, line
from aftermath.engine.rolls.checks import Check
from aftermath.engine.state.clock import DAY, HOUR
from aftermath.engine.text import plural
from aftermath.rules.praxis import checks, penalties, rounds
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import bleeding, injuries, medics, sickness
from aftermath.rules.praxis.privation import hunger, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, cold, frostbite, heat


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
        "Weather": _weather(play, patient),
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


def _odds(check: Check) -> str:
    """`at 17 (+3, 36%)`"""
    return f"at {check.target} ({checks.prospects(check)})"


def _best_medic(play: PraxisPlay, patient: Survivor, difficulty: int) -> Line:
    best = medics.candidates(play, [patient], difficulty)[:2]
    found = [f"{medic.name} ({medics.describe(play, medic, difficulty)})" for medic in best]
    if not found:
        return line("Nobody in the party is able to help.", "danger")
    return (Span(f"Medical {difficulty}: ", "dim"), Span(" or ".join(found)))


def _urgent(play: PraxisPlay, patient: Survivor) -> list[Line]:
    lines = []
    if patient.down:
        lines.append(line("Down at 0 Health: `heal`, or `kill` if they die.", "danger"))
    if patient.drowning:
        lines.append(line(f"Drowning: {breath.DROWNING} damage a round.", "danger"))
    elif patient.submerged:
        left = plural(breath.minutes_left(play, patient) or 0, "minute")
        lines.append(line(f"{left} of breath. A wound or exertion halves it.", "warn"))
    if flame := fire.flame_on(patient):
        douse = _odds(fire.Douse(who=patient.id, about=patient.id).check(play))
        lines.append(line(f"Burning: {flame.critical} Critical and 1d10 Stress a round.", "danger"))
        lines.append(line(f"Put out {douse}{', or smother it' if flame.smothers else '; water fails'}."))
    if patient.bleeding:
        lines.append(line(f"Bleeding: {bleeding.DAMAGE} damage a round.", "danger"))
        lines.append(_best_medic(play, patient, bleeding.DIFFICULTY))
    elif patient.wound:
        lines.append(line("Bandaged: it can reopen until Health is full.", "dim"))
    if count := rounds.rounds_left(patient):
        lines.append(line(f"Down within {plural(count, 'round')}.", "danger"))
    for timer in patient.timers_of(frostbite.Gangrene):
        lines.append(line(f"Necrosis, {timer.part}: gangrene on {play.clock.when(timer.due)}.", "danger"))
    if patient.frostbite:
        lines.append(line("Frostbitten: each day exposed risks necrosis.", "warn"))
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
    if timer is None:
        return line(f"Water: {'enough' if patient.water else 'none'}.")
    days = thirst.days_dry(play, patient)
    check = thirst.dehydration_check(play, patient, timer.checks, timer.due)
    since = f" for {plural(days, 'day')}" if days else ""
    return line(f"Water: none{since}. Check on {play.clock.when(timer.due)} {_odds(check)}.", "warn")


def _food(play: PraxisPlay, patient: Survivor) -> list[Line]:
    text = f"Food: {patient.food}."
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
    return lines


def _weather(play: PraxisPlay, patient: Survivor) -> list[Line]:
    weather, clock = climate.of(play), play.clock
    if not weather.damage:
        return []
    damage = weather.damage_to(patient)
    period = HOUR if cold.chills_hourly(play) else DAY
    gear = [f"shelter {patient.shelter}"]
    if weather.cold and patient.wet:
        gear.insert(0, "wet")
    if weather.cold:
        gear.insert(0, "garb" if patient.garb else "no garb")
    toll = f"{damage} damage {'an hour' if period == HOUR else 'a day'}" if damage else "No damage"
    text = f"{toll} ({', '.join(gear)})."
    lines = [line(text, "warn" if damage else "good")]
    if damage and patient.health:
        falls = weather.end_of(period, clock.now) + (patient.health - 1) // damage * period
        lines.append(line(f"That alone has them down on {clock.when(falls)}."))
    if weather.hot:
        due = weather.end_of(DAY, clock.now)
        lines.append(line(f"Exhaustion check on {clock.when(due)} {_odds(heat.exhaustion_check(play, patient, due))}."))
    elif weather.bites(patient):
        due = weather.end_of(HOUR if cold.checks_hourly(play, patient) else DAY, clock.now)
        check = frostbite.frostbite_check(play, patient, due)
        lines.append(line(f"Frostbite check on {clock.when(due)} {_odds(check)}."))
    return lines


def _sheet(patient: Survivor) -> list[Line]:
    rows = (
        ("stress", "critical", "armor", "shelter"),
        ("fortitude", "grace", "power", "intuition"),
        ("athletics", "survival", "medical", "dodge"),
    )
    return [line(", ".join(f"{name.title()} {getattr(patient, name)}" for name in row)) for row in rows]
