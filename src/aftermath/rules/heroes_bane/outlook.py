"""Looking back on a long skip, and ahead along the road."""

from math import ceil

from aftermath.engine.declare.display import Measure, Road
from aftermath.engine.declare.pieces import Span
from aftermath.engine.text import listed, plural
from aftermath.engine.time.clock import WEEK
from aftermath.engine.time.signs import FIT, Sign
from aftermath.rules.heroes_bane import madness, skills, training
from aftermath.rules.heroes_bane.medicine import complications, healing, remedies
from aftermath.rules.heroes_bane.medicine.medical import heals_by_rest, steps_left
from aftermath.rules.heroes_bane.projects import crafting, pace, working
from aftermath.rules.heroes_bane.rest import forecast
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay, Course, Hero, Project, words

PROJECT_ENDS = Sign("P", "project ends", "accent")
COURSE_ENDS = Sign("L", "course ends", "accent")


def measures(hero: Hero) -> list[Measure]:
    found = []
    for pool in POOLS:
        level, most = hero.level(pool), hero.maximum(pool)
        found.append(Measure(pool.title(), f"{level}/{most}", level == most))
    severities: dict[str, list[str]] = {}
    for injury in hero.injuries:
        severities.setdefault(injury.site, []).append(str(injury.severity))
    found += [Measure(site, f"at {listed(each)}") for site, each in severities.items()]
    running = dict.fromkeys(name for injury in hero.injuries for name in complications.running(injury))
    found += [Measure(words(name).title(), "runs") for name in running]
    return found + [Measure(label, "holds") for label in dict.fromkeys(map(madness.label, hero.madness))]


def prospects(play: BanePlay, hero: Hero) -> list[str]:
    told = _needs(play, hero)
    for project in hero.projects:
        ends = project_ends(play, hero, project)
        outlook = f"ends about {play.clock.date(ends)}" if ends else "at a standstill"
        told.append(f"{project.name} {project.progress}/{project.needed}, {outlook}")
    if course := hero.course:
        stage = (
            f"waits for {plural(course.marks, 'Mark')}"
            if course.passed
            else f"{course.weeks_done}/{course.weeks} weeks"
        )
        told.append(f"{skills.label(course.skill)} training {stage}")
    if hero.idle_since is not None and not working.occupied(play, hero):
        told.append(f"idle since {play.clock.date(hero.idle_since)}")
    return told


def _needs(play: BanePlay, hero: Hero) -> list[str]:
    steps = dict.fromkeys(steps_left(each)[0].title() for each in hero.injuries if not heals_by_rest(each))
    wanted = [*steps, *(["a cure"] if remedies.curable(hero) else [])]
    days = [healing.days_to_heal(play, hero, injury) for injury in healing.mending(hero)]
    if None in days:
        wanted.append("a better healer")
    elif days:
        wanted.append(f"about {plural(max(filter(None, days)), 'day')} of rest")
    if wanted:
        return [f"needs {listed(wanted)}"]
    if hero.vigor == hero.max_vigor:
        return []
    fit = forecast.forecast(play, hero, 0).fit
    return [f"fit on {play.clock.date(fit)}" if fit else "no full recovery in sight"]


def project_ends(play: BanePlay, hero: Hero, project: Project) -> int | None:
    """The day of the check that ends it at today's odds, with no excellent result and no wreck."""
    every, chance = pace.interval(play, project), crafting.check(play, hero, project).chance
    if not every or not chance or working.held_up(play, hero, project):
        return None
    checks = ceil((project.needed - project.progress) / chance)
    minutes = checks * every - working.time_put_in(play, hero, project)
    return play.clock.day_at(play.clock.now + max(0, minutes))


def course_ends(play: BanePlay, hero: Hero, course: Course) -> int | None:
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


def road(play: BanePlay, hero: Hero, days: int) -> Road:
    vigor, fit = forecast.forecast(play, hero, days)
    levels = {day: Span(str(level), "warn" if level * 2 <= hero.max_vigor else "plain") for day, level in vigor.items()}
    marks = [(fit, FIT), *((project_ends(play, hero, project), PROJECT_ENDS) for project in hero.projects)]
    if hero.course:
        marks.append((course_ends(play, hero, hero.course), COURSE_ENDS))
    return Road(levels, [(day, sign) for day, sign in marks if day is not None])
