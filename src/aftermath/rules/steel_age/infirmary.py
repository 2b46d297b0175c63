"""A patient's page of the Infirmary."""

from aftermath.engine.declare.pieces import Gauge, Line, Section, Span, line
from aftermath.engine.text import percent, plural, sentence
from aftermath.engine.time import forecasts
from aftermath.rules.steel_age import forecast, scars
from aftermath.rules.steel_age.medicine import care, healers, treatment
from aftermath.rules.steel_age.poison import ladder, sicknesses
from aftermath.rules.steel_age.sheet import COMA, LADDER, Fighter, Sickness, SteelPlay, is_wounded

_CHART_DAYS = 14
_BEST = "Best placed: "
_REMEDIES = {
    "Underfed": "food",
    "the food runs out": "more food to be fit",
    "Hardship": "an end to Hardship",
    "awake on watch": "nights off watch",
}


def needs(play: SteelPlay, patient: Fighter) -> Span | None:
    if patient.bleeding:
        return Span("stabilize now", "danger")
    if sicknesses.venoms(patient):
        return Span("a cure", "danger")
    if patient.stabilized:
        return Span("Medical Care", "danger")
    if patient.sicknesses:
        return Span("treatment" if not all(each.regimen for each in patient.sicknesses) else "more treatment", "warn")
    if patient.starving or patient.lacking:
        return Span("food", "warn")
    if patient.health < patient.max_health:
        ahead = forecasts.of(play, patient)
        if ahead.full is None:
            return Span(_REMEDIES.get(_obstacle(play, patient), "sleep"), "warn" if ahead.levels else "plain")
        date = play.clock.date(ahead.full, short=play.clock.dating is not None)
        return Span(f"sleep: fit {date}", "warn" if patient.wounded else "plain")
    return Span("rest") if patient.fatigue or patient.lingering else None


def details(play: SteelPlay, patient: Fighter) -> list[Section]:
    sections = [_sickness(play, patient, sickness) for sickness in patient.sicknesses]
    sections += [_incubating(play, patient, onset) for onset in patient.timers_of(sicknesses.Onset)]
    if patient.health == 0:
        return [_at_zero(play, patient), *sections, _sheet(patient)]
    return [*sections, _recovery(play, patient), _sheet(patient)]


def _healers(play: SteelPlay, patient: Fighter, job: healers.Job, cm: int) -> list[Line]:
    lines: list[Line] = []
    for healer in healers.candidates(play, job, [patient])[:3]:
        lead = "or: ".rjust(len(_BEST)) if lines else _BEST
        lines.append((Span(lead, "dim"), Span(f"{healer.name} ({healers.describe(healer, job, cm)})")))
    return lines or [line("Nobody in the party is able and free to help.", "danger")]


def _at_zero(play: SteelPlay, patient: Fighter) -> Section:
    if patient.bleeding:
        left = plural(forecast.rounds_to_live(play, patient) or 1, "round")
        chance = percent(forecast.rescue(play, patient))
        lines = [line(f"Bleeding Out: {left} left, {chance} to be stabilized in time.", "danger")]
        if patient.attempt:
            return Section("Needs: the Finish", [*lines, line(f"{play[patient.attempt.healer].name} has begun.")])
        lines += _healers(play, patient, "stabilize", healers.USUAL_CM)
        return Section(f"Needs: Stabilize, at CM {healers.USUAL_CM}", lines)
    cm = care.suggested_cm(play, patient)
    unscarred = percent(scars.scars_test(patient, patient.surgeons_work).chance or 0)
    lines = [line("Stabilized. Sleep heals nothing until they have 1 Health.", "warn")]
    lines += _healers(play, patient, "care", cm)
    return Section(f"Needs: Medical Care, at CM {cm}", [*lines, line(f"Then the Scars Test: {unscarred} for no scar.")])


def _sickness(play: SteelPlay, patient: Fighter, sickness: Sickness) -> Section:
    profile = sickness.profile
    rungs = [
        Span(f"[{name}] ", "danger") if state == sickness.state else Span(f"{name} ", "dim")
        for state, name in enumerate(LADDER[: profile.max_state + 1])
    ]
    due = [timer.due for timer in patient.timers_of(sicknesses.TickDue) if timer.poison == profile.name]
    when = play.clock.when(due[0]) if due else "this Aftermath"
    if any(tick.poison == profile.name for tick in play.owed(sicknesses.Tick, patient)):
        when = "owed now"
    check = sicknesses.course(play, patient, profile).check(treated=sickness.bonus)
    bonus = ", with +2" if sickness.bonus else ""
    outlook = sicknesses.outlook(play, patient, sickness)
    if outlook.endless:
        fate = line("Untreated, it never ends: no roll reaches the CM.", "warn")
    else:
        fate = line(f"Untreated: {percent(outlook.death)} to die.", "danger" if outlook.death else "plain")
    lines = [
        rungs,
        line(f"Next Tick {when}: needs {check.need} ({percent(check.chance or 0)}){bonus}."),
        fate,
        line("Helpless." if sickness.state == COMA else "Movement -5 ft in combat, -25% outside it.", "dim"),
    ]
    if profile.tick == "round":
        return Section(profile.title, [*lines, line("Too fast to treat: only a cure stops it.", "warn")])
    cm = treatment.suggested_cm(sickness)
    return Section(f"{profile.title}: treat at CM {cm}", lines + _healers(play, patient, "treat", cm))


def _incubating(play: SteelPlay, patient: Fighter, onset: sicknesses.Onset) -> Section:
    course = sicknesses.course(play, patient, onset.profile)
    odds = f"{percent(course.chance())} to resist, {percent(ladder.lethality(course))} to die untreated"
    return Section(f"{onset.profile.title}, not yet showing", [line(f"Onset {play.clock.when(onset.due)}: {odds}.")])


def _obstacle(play: SteelPlay, patient: Fighter) -> str:
    """What stalls their recovery."""
    missed = forecasts.of(play, patient).missed
    return missed[max(missed)] if missed else ""


def fit_day(play: SteelPlay, patient: Fighter) -> int | None:
    """None too while a sickness could kill them first."""
    courses = [sicknesses.course(play, patient, onset.profile) for onset in patient.timers_of(sicknesses.Onset)]
    can_die = any(sicknesses.outlook(play, patient, each).death for each in patient.sicknesses)
    return None if can_die or any(map(ladder.lethality, courses)) else forecasts.of(play, patient).full


def _recovery(play: SteelPlay, patient: Fighter) -> Section:
    ahead, today = forecasts.of(play, patient), play.clock.day
    if patient.health == patient.max_health and ahead.full in (None, today):
        return Section("Recovery", [line("At full Health.", "good")])
    days = [day for day in ahead.levels if today < day <= (ahead.full or today + _CHART_DAYS)]
    if len(days) > _CHART_DAYS:
        days[_CHART_DAYS - 1 : -1] = []
    dates = [sentence(play.clock.date(day)) for day in days]
    lines: list[Line] = []
    for date, day in zip(dates, days, strict=True):
        health, obstacle = ahead.levels[day], ahead.missed.get(day, "")
        wounded = is_wounded(health, patient.max_health)
        word = Span(f" {obstacle or ('Wounded' if wounded else '')}", "warn" if wounded else "good")
        lines.append(
            (Span(f"{date.ljust(max(map(len, dates)))} ", "dim"), Gauge(health, patient.max_health, word.tone), word)
        )
    if fit := fit_day(play, patient):
        return Section(f"Recovery: fit on {play.clock.date(fit)}", lines)
    return Section("Recovery, if they live" if ahead.full else f"Recovery: stalls ({_obstacle(play, patient)})", lines)


def _sheet(patient: Fighter) -> Section:
    kits = ", ".join(kit.title() for kit in patient.kits) or "none"
    lines = [
        line(f"Fatigue {patient.fatigue}, Lingering Fatigue {patient.lingering}"),
        line(f"Toughness {patient.toughness}, modifier {patient.toughness_mod:+}"),
        line(f"Healing {patient.healing:+}, kits: {kits}"),
    ]
    return Section("Sheet", lines)
