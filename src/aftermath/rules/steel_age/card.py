"""A fighter's card: what they need next, their page of the Infirmary, and their record."""

from collections import Counter
from collections.abc import Iterator

from aftermath.engine.declare.cards import CardLine, card_line
from aftermath.engine.declare.pieces import Gauge, Line, Section, Span, line
from aftermath.engine.text import percent, plural, sentence
from aftermath.engine.time import forecasts
from aftermath.rules.steel_age import rescue, scars
from aftermath.rules.steel_age.medicine import care, healers, treatment
from aftermath.rules.steel_age.poison import ladder, profiles, sicknesses
from aftermath.rules.steel_age.rest.sleep import ON_WATCH
from aftermath.rules.steel_age.sheet import LADDER, Fighter, Scar, Sickness, SteelPlay, is_wounded

_CHART_DAYS = 14
_BEST = "Best placed: "


def of(play: SteelPlay, fighter: Fighter) -> Iterator[CardLine]:
    if fighter.in_play:
        if not fighter.health:
            yield from _own(_at_zero(play, fighter))
        for sickness in fighter.sicknesses:
            yield from _sickness(play, fighter, sickness)
        yield from (_incubating(play, fighter, onset) for onset in fighter.timers_of(sicknesses.Onset))
        if fighter.health:
            yield from _own(_recovery(play, fighter))
        yield from (card_line("What it means", text, "dim", "owner") for text in _meanings(fighter))
        yield from (card_line("Sheet", text, reader="owner") for text in _sheet(fighter))
    record = {
        "Caps, then and now": [f"{name} cap {was} → {now}" for name, (was, now) in caps(fighter).items()],
        "Contacts": [f"{each.name}, {each.standing}" for each in fighter.contacts],
        "Burdens": [f"{number}. {each.kind}: {each.text}" for number, each in enumerate(fighter.burdens, 1)],
    }
    for heading, texts in record.items():
        yield from (CardLine(heading, line(text), "owner" if heading == "Burdens" else "gm", True) for text in texts)


def _own(section: Section) -> list[CardLine]:
    return [CardLine(section.title, each, "owner") for each in section.lines]


def _meanings(fighter: Fighter) -> Iterator[str]:
    """What each state does, and what it needs. No poison is named, and none shows before it is felt."""
    if fighter.bleeding:
        yield "Bleeding Out: +1 Fatigue each round, and death when it reaches Toughness. Needs to be Stabilized."
    if fighter.stabilized:
        yield "Stabilized: sleep heals nothing until they have 1 Health. Needs Medical Care."
    if fighter.comatose:
        yield "Coma: Helpless. Needs treatment, or a cure."
    elif fighter.sicknesses:
        yield "Sick: movement -5 ft in combat, -25% outside it. Needs treatment, or a cure."
    if fighter.health and fighter.wounded:
        yield "Wounded: +1 Fatigue each round of a fight or of Medical Rounds. A night heals 1 Health, not 2."
    if fighter.starving:
        yield "Starving: no natural healing. Needs food."
    elif fighter.health and fighter.hurt:
        yield "To heal, needs food and six unbroken hours of sleep."


def _healers(play: SteelPlay, patient: Fighter, job: healers.Job, cm: int) -> list[Line]:
    lines: list[Line] = []
    for healer in healers.candidates(play, job, [patient])[:3]:
        lead = "or: ".rjust(len(_BEST)) if lines else _BEST
        lines.append((Span(lead, "dim"), Span(f"{healer.name} ({healers.describe(healer, job, cm)})")))
    return lines or [line("Nobody in the party is able and free to help.", "danger")]


def _at_zero(play: SteelPlay, patient: Fighter) -> Section:
    if patient.bleeding:
        left, chance = rescue.rounds_to_live(play, patient), rescue.chance_to_save(play, patient)
        outlook = f"{plural(left, 'round')} left" if left else "a condition heals as the round ends"
        if left and chance is not None:
            outlook += f", {percent(chance)} to be stabilized in time"
        lines = [line(f"Bleeding Out: {outlook}.", "danger")]
        if patient.attempt:
            return Section("Needs: the Finish", [*lines, line(f"{play[patient.attempt.healer].name} has begun.")])
        lines += _healers(play, patient, "stabilize", healers.USUAL_CM)
        return Section(f"Needs: Stabilize, at CM {healers.USUAL_CM}", lines)
    cm = care.retry_cm(play, patient) or healers.USUAL_CM
    unscarred = percent(scars.scars_test(patient, patient.surgeons_work).chance)
    lines = [*_healers(play, patient, "care", cm), line(f"Then the Scars Test: {unscarred} for no scar.")]
    return Section(f"Needs: Medical Care, at CM {cm}", lines)


def _sickness(play: SteelPlay, patient: Fighter, sickness: Sickness) -> Iterator[CardLine]:
    """Their player reads only of the next Tick, and not what it is or how far it can go."""
    profile = sickness.profile
    rungs = [
        Span(f"[{name}] ", "danger") if state == sickness.state else Span(f"{name} ", "dim")
        for state, name in enumerate(LADDER[: profile.max_state + 1])
    ]
    due = [timer.due for timer in patient.timers_of(sicknesses.TickDue) if timer.poison == profile.name]
    when = play.clock.when(due[0]) if due else "this Aftermath"
    if any(tick.poison == profile.name for tick in play.owed(sicknesses.Tick, patient)):
        when = "owed now"
    its_ladder = sicknesses.ladder_of(play, patient, profile)
    check = its_ladder.check(treated=sickness.bonus)
    bonus = ", with +2" if sickness.bonus else ""
    if its_ladder.is_endless:
        fate = line("Untreated, it never ends: no roll reaches the CM.", "warn")
    else:
        death = sicknesses.risk(play, patient, sickness)
        fate = line(f"Untreated: {percent(death)} to die.", "danger" if death else "plain")
    if profile.tick == "round":
        title, remedies = profile.title, [line("Too fast to treat: only a cure stops it.", "warn")]
    else:
        cm = treatment.suggested_cm(sickness)
        title, remedies = f"{profile.title}: treat at CM {cm}", _healers(play, patient, "treat", cm)
    tick = line(f"Next Tick {when}: needs {check.need} ({percent(check.chance)}){bonus}.")
    for each in (rungs, tick, fate, *remedies):
        yield CardLine(title, each, "owner" if each is tick else "gm", public_heading="Sickness")


def _incubating(play: SteelPlay, patient: Fighter, onset: sicknesses.Onset) -> CardLine:
    its_ladder = sicknesses.ladder_of(play, patient, onset.profile)
    odds = f"{percent(its_ladder.chance())} to resist, {percent(ladder.lethality(its_ladder))} to die untreated"
    return card_line(f"{onset.profile.title}, not yet showing", f"Onset {play.clock.when(onset.due)}: {odds}.")


def what_stalls(play: SteelPlay, patient: Fighter) -> str:
    """What stalls their recovery, if the nights do. The watch is to blame only if nothing else is."""
    ahead = forecasts.of(play, patient)
    latest = [ahead.missed[day] for day in sorted(ahead.missed, reverse=True)][:7] if not ahead.full else []
    return min(latest, key=lambda reason: reason == ON_WATCH, default="")


def fit_day(play: SteelPlay, patient: Fighter) -> int | None:
    """None too while something could kill them first."""
    ahead, afflictions = forecasts.of(play, patient), sicknesses.afflictions(play, patient).values()
    return None if ahead.at_risk or any(profiles.failures_to_die(play, each) for each in afflictions) else ahead.full


def _recovery(play: SteelPlay, patient: Fighter) -> Section:
    ahead, today = forecasts.of(play, patient), play.clock.day
    if not patient.hurt and ahead.full in (None, today):
        return Section("Recovery", [line("At full Health.", "good")])
    days = [day for day in ahead.levels if ahead.first <= day <= (ahead.full or today + _CHART_DAYS)]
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
    if ahead.full:
        return Section("Recovery, if they live", lines)
    title = f"Recovery: stalls ({why})" if (why := what_stalls(play, patient)) else "Recovery: no date can be given"
    return Section(title, lines or [line("Not while rounds are played.", "dim")])


def _sheet(fighter: Fighter) -> Iterator[str]:
    yield f"Fatigue {fighter.fatigue}, Lingering Fatigue {fighter.lingering}"
    yield f"Toughness {fighter.toughness}, modifier {fighter.toughness_mod:+}"
    yield f"Healing {fighter.healing:+}, kits: {', '.join(fighter.kits).title() or 'none'}"
    if fighter.contacts or fighter.burdens:
        yield f"{plural(len(fighter.contacts), 'contact')}, {plural(len(fighter.burdens), 'burden')}"


def caps(fighter: Fighter) -> dict[str, tuple[int, int]]:
    """Each that a scar has lowered. An old one took 1 before it was entered."""
    now = {"health": fighter.max_health} | {name: each.cap for name, each in fighter.attributes.items()}
    lost = Counter[str]()
    for scar in fighter.marks_of(Scar):
        lost[scar.lowers] += 1 if scar.day is None else scar.maximum_lost
    return {name.title(): (cap + lost[name], cap) for name, cap in now.items() if cap and lost[name]}
