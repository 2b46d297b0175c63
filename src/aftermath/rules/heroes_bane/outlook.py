"""What a hero needs next, what the account of a long skip tells of them, and their road ahead."""

from math import ceil

from aftermath.engine.characters import aid
from aftermath.engine.declare.display import Measure, Road
from aftermath.engine.declare.pieces import Span
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed, percent, plural
from aftermath.engine.time import forecasts
from aftermath.engine.time.clock import WEEK
from aftermath.engine.time.signs import FIT, Sign
from aftermath.rules.heroes_bane import madness, skills, training
from aftermath.rules.heroes_bane.medicine import complications, healing, injuries, remedies, treatment
from aftermath.rules.heroes_bane.medicine.medical import steps_left
from aftermath.rules.heroes_bane.pools import POOLS
from aftermath.rules.heroes_bane.projects import crafting, pace, working
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Project, Training, words

PROJECT_ENDS = Sign("P", "project ends", "accent")
COURSE_ENDS = Sign("L", "course ends", "accent")


def needs(play: BanePlay, hero: Hero) -> Span | None:
    if hero.injuries:
        return _medical_need(play, hero)
    if hero.madness:
        lasting = any(each.ends is None for each in hero.madness)
        return Span("therapy or a quest" if lasting else "time to recover", "warn")
    if short := [pool for pool in POOLS.values() if not pool.is_full(hero)]:
        if hero.lacking:
            return Span(listed(hero.lacking), "danger")
        missing = short[0].maximum(hero) - short[0].level(hero)
        return Span("rest: both pools" if len(short) > 1 else f"rest: {missing} {short[0].label}")
    if any(crafting.is_out_of_reach(play, hero, project) for project in hero.projects):
        return Span("revise a project", "warn")
    if idle := [project for project in hero.projects if not pace.interval(play, project)]:
        return Span(f"work on {idle[0].name}", "accent")
    return None


def _medical_need(play: BanePlay, hero: Hero) -> Span:
    injury, curable = injuries.most_urgent_first(hero.injuries)[0], remedies.curable(hero)
    dying = hero.suffers("critical-collapse")
    if dying or (curable and not steps_left(injury)):
        return _care(play, remedies.cure_check(hero, curable[0]).best(play), "danger" if dying else "warn")
    if steps_left(injury):
        step = treatment.next_step(play, hero, injury, treatment.Order())
        if treatment.waits_for_the_fight(play, hero, step.kind):
            return Span("Monitor, after the fight", "warn")
        return _care(play, step, "warn" if injury.stable else "danger")
    days = healing.days_of_rest(play, hero)
    return Span(f"rest ~{plural(days, 'day')}", "warn") if days else Span("a better healer", "danger")


def _care(play: BanePlay, item: OwedCheck, tone: Tone) -> Span:
    if aid.unable(play, item.roller(play)):
        return Span("an able healer", "danger")
    return Span(f"{item.kind.title()} {percent(item.check(play).chance or 0)}: {item.roller(play).name}", tone)


def measures(hero: Hero) -> list[Measure]:
    found = [
        Measure(pool.label, f"{pool.level(hero)}/{pool.maximum(hero)}", pool.is_full(hero)) for pool in POOLS.values()
    ]
    severities: dict[str, list[str]] = {}
    for injury in hero.injuries:
        severities.setdefault(injury.site, []).append(str(injury.severity))
    found += [Measure(site, f"at {listed(each)}") for site, each in severities.items()]
    found += [Measure(words(name).title(), "runs") for name in complications.running(*hero.injuries)]
    return found + [Measure(label, "holds") for label in dict.fromkeys(map(madness.label, hero.madness))]


def prospects(play: BanePlay, hero: Hero) -> list[str]:
    told = _recovery(play, hero)
    for project in hero.projects:
        ends = project_ends(play, hero, project)
        outlook = f"ends about {play.clock.date(ends)}" if ends else "at a standstill"
        told.append(f"{project.name} {project.progress}/{project.needed}, {outlook}")
    if course := hero.course:
        stage = f"{course.weeks_done}/{course.weeks} weeks"
        stage = f"waits for {plural(course.marks, 'Mark')}" if course.passed else stage
        told.append(f"{skills.label(course.skill)} training {stage}")
    if hero.idle_since is not None and not working.occupied(play, hero):
        told.append(f"idle since {play.clock.date(hero.idle_since)}")
    return told


def _recovery(play: BanePlay, hero: Hero) -> list[str]:
    if hero.injuries:
        return [f"needs {_medical_need(play, hero).text}"]
    if hero.vigor == hero.max_vigor:
        return []
    fit = forecasts.of(play, hero).full
    return [f"fit on {play.clock.date(fit)}" if fit else "no full recovery in sight"]


def project_ends(play: BanePlay, hero: Hero, project: Project) -> int | None:
    """The day of the check that ends it at today's odds, with no excellent result and no wreck."""
    every, checks = pace.interval(play, project), crafting.checks_to_go(play, hero, project)
    if not (every and checks) or working.held_up(play, hero, project):
        return None
    minutes = checks * every - working.time_put_in(play, hero, project)
    return play.clock.day_at(working.done_at(play, hero, max(0, minutes), every))


def _course_ends(play: BanePlay, hero: Hero, course: Training) -> int | None:
    """The end of the week in which an attempt is expected to pass, or else of its last."""
    timer = next(iter(hero.timers_of(training.TrainingWeek)), None)
    if timer is None:
        return None
    chance, weeks = training.attempt(play, hero, course).chance, course.weeks
    if chance:
        attempts = course.attempts_made + ceil(1 / chance)
        earned = ceil(attempts / course.per_week) if course.per_week else 1
        weeks = min(weeks, max(earned, training.INTENSITIES[course.intensity].weeks))
    return play.clock.day_at(timer.due + max(0, weeks - course.weeks_done - 1) * WEEK)


def road(play: BanePlay, hero: Hero, of_vigor: Road) -> Road:
    marks: list[tuple[int | None, Sign]] = [*of_vigor.marks]
    if hero.injuries:
        ahead = forecasts.of(play, hero)
        healed = [ahead.mended.get(injury.entry, 0) for injury in hero.injuries]
        marks = [(max(ahead.full, *healed), FIT)] if ahead.full and all(healed) else []
    marks += [(project_ends(play, hero, project), PROJECT_ENDS) for project in hero.projects]
    if hero.course:
        marks.append((_course_ends(play, hero, hero.course), COURSE_ENDS))
    return Road(of_vigor.levels, [(day, sign) for day, sign in marks if day is not None])
