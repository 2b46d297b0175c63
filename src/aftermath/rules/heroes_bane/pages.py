"""A character's page of the downtime screen: what matters first, with its working."""

from aftermath.engine.characters import aid
from aftermath.engine.declare.pieces import Gauge, Line, Section, Span, line
from aftermath.engine.rolls.checks import spell_terms
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed, percent, plural, sentence
from aftermath.engine.time.clock import spell_length
from aftermath.rules.heroes_bane import madness, skills, training
from aftermath.rules.heroes_bane.medicine import (
    ailments,
    complications,
    failures,
    healers,
    healing,
    injuries,
    remedies,
    treatment,
)
from aftermath.rules.heroes_bane.medicine.medical import advice, band, days_needed, heals_by_rest, phase, steps_left
from aftermath.rules.heroes_bane.projects import crafting, factors, gear, pace, working
from aftermath.rules.heroes_bane.projects.kinds import KINDS
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay, Course, Gear, Hero, Injury, Project, words

_PHASES = {"stabilize": "Phase I", "treat": "Phase II", "heal": "Phase III, Heal"}


def needs(play: BanePlay, hero: Hero) -> Span | None:
    if hero.injuries:
        return _medical_need(play, hero)
    if hero.madness:
        lasting = any(each.ends is None for each in hero.madness)
        return Span("therapy or a quest" if lasting else "time to recover", "warn")
    if short := [f"{missing} {pool.title()}" for pool in POOLS if (missing := hero.maximum(pool) - hero.level(pool))]:
        return Span("rest: both pools" if len(short) > 1 else f"rest: {short[0]}")
    if any(not crafting.check(play, hero, project).chance for project in hero.projects):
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
        return _care(play, step, "warn" if injury.stable else "danger")
    days = [healing.days_to_heal(play, hero, each) for each in hero.injuries]
    if None in days:
        return Span("a better healer", "danger")
    return Span(f"rest ~{plural(max(filter(None, days)), 'day')}", "warn")


def _care(play: BanePlay, item: OwedCheck, tone: Tone) -> Span:
    if aid.unable(play, item.roller(play)):
        return Span("an able healer", "danger")
    return Span(f"{item.kind.title()} {percent(item.check(play).chance or 0)}: {item.roller(play).name}", tone)


def details(play: BanePlay, hero: Hero) -> list[Section]:
    numbers = {injury.entry: number for number, injury in enumerate(hero.injuries, 1)}
    sections = [
        *(_injury(play, hero, each, numbers[each.entry]) for each in injuries.most_urgent_first(hero.injuries)),
        Section("Madness", [_madness(play, madness.label(each), each.ends) for each in hero.madness]),
        *(_project(play, hero, project, number) for number, project in enumerate(hero.projects, 1)),
        *([_course(play, hero, hero.course)] if hero.course else []),
        Section("Gear", [_item(item) for item in hero.gear]),
        knowledge(hero),
    ]
    return [section for section in sections if section.lines]


def _injury(play: BanePlay, hero: Hero, injury: Injury, number: int) -> Section:
    steps, stage = steps_left(injury), _PHASES[phase(injury)]
    if steps:
        step = treatment.next_step(play, hero, injury, treatment.Order())
        lines = [
            line(f"{stage}: {' → '.join(map(str.title, steps))}", "warn"),
            line(f"{step.kind.title()} by {step.roller(play).name}: {treatment.odds(step.check(play))}"),
        ]
        if aid.unable(play, step.roller(play)):
            lines[1] = line("Nobody in the party is able to tend it", "danger")
        if heals_by_rest(injury):
            lines.append(line("It is Minor, so rest heals it even untreated", "dim"))
    else:
        wait, days = healing.rest_to_next_check(play, injury), healing.days_to_heal(play, hero, injury)
        check = healing.rest_check(play, hero, injury).check(play)
        when = f"after {spell_length(wait)} of rest" if wait else "now"
        lines = [
            line(f"{stage}: about {plural(days, 'day')} of rest") if days else line(f"{stage}: OUT OF REACH", "danger"),
            line(f"Rest Check {when}: {treatment.odds(check)}"),
            line(f"Chance of a complication: {percent(failures.complication_chance(check))} a check"),
        ]
    if needed := days_needed(play, injury):
        lines.insert(1, (Span("Healing "), Gauge(min(injury.healed, needed), needed, "good"), Span(" days")))
    else:
        lines.insert(1, line("Permanent without surgery", "danger"))
    if injury.bleeding:
        lines.append(line("BLEEDING until stable", "danger"))
    lines += _complications(play, hero, injury)
    for timer in sorted(hero.timers_of(ailments.AilmentDue), key=lambda timer: timer.due):
        if timer.injury == injury.entry and (what := timer.describe(play, hero)):
            lines.append(line(f"{play.clock.when(timer.due)}: {what}", "warn"))
    return Section(f"{number}. {band(injury).name}: {injury.label}", [*lines, *_advice(play, hero, injury)])


def _complications(play: BanePlay, hero: Hero, injury: Injury) -> list[Line]:
    lines = []
    for name in complications.running(injury):
        cure = remedies.cure_check(hero, name).best(play)
        odds = f"{cure.roller(play).name} {percent(cure.check(play).chance or 0)}"
        if aid.unable(play, cure.roller(play)):
            odds = "nobody is able"
        effect = f"{words(name).title()}: {complications.COMPLICATIONS[name].running}"
        lines.append((Span(effect, "danger"), Span(f". `cure`: {odds}")))
    past = [name for name in injury.complications if name not in complications.running(injury)]
    cured = [name for name in injury.cured if name not in injury.complications]
    lists = {"Suffered": past, "Cured": cured}
    return [*lines, *(line(f"{title}: {listed(map(words, names))}", "dim") for title, names in lists.items() if names)]


def _advice(play: BanePlay, hero: Hero, injury: Injury) -> list[Line]:
    if (carer := healers.carer(play, hero)) and hero.attention:
        return [line(f"{carer.name} attends: {healing.ATTENTION[hero.attention]}", "good")]
    if steps_left(injury):
        return [line(advice(injury), "dim")]
    helper = next(iter(healing.carers(play, hero)), hero)
    if helper.rank("restoration") > hero.rank("restoration"):
        return [line(f"{helper.name} (Restoration {helper.rank('restoration')}) could `attend`", "dim")]
    return []


def _item(item: Gear) -> Line:
    bar: Line = [Gauge(item.durability, item.maximum), Span(" ")] if item.maximum else []
    return (*bar, Span(gear.described(item), "warn" if item.flaws else "plain"), Span(item.condition, "warn"))


def _madness(play: BanePlay, label: str, ends: int | None) -> Line:
    until = "a quest, magic or therapy ends it" if ends is None else play.clock.when(ends)
    return line(f"{label}, until {until}", "warn")


def _project(play: BanePlay, hero: Hero, project: Project, number: int) -> Section:
    check = crafting.check(play, hero, project)
    finer = f", bonus quality +{project.finer}" if project.finer else ""
    lines: list[Line] = [
        (Span("Progress "), Gauge(project.progress, project.needed, "accent"), Span(finer, "good")),
        line(sentence(crafting.odds(play, hero, project)), "plain" if check.chance else "danger"),
        line(factors.working(project, tiers=True)),
        line(f"Roll {check.dice.label if check.dice else ''}{spell_terms(check.bonuses)}"),
    ]
    if project.flaws:
        lines.append(line(f"Flaws: {listed(project.flaws)}. `clear-flaw` lifts them", "danger"))
    if not (every := pace.interval(play, project)):
        lines.append(line("No schedule: `work`, or `schedule`", "dim"))
    elif why := working.held_up(play, hero, project):
        lines.append(line(f"Work waits: {why}", "warn"))
    for timer in hero.timers_of(working.WorkDue):
        if timer.project == project.entry:
            lines.append(line(f"Every {spell_length(every)}, next on {play.clock.when(timer.due)}"))
    if note := factors.recipe_note(project):
        lines.append(line(note, "dim"))
    if project.setback:
        lines.append(line(f"Last check: {project.setback}", "warn"))
    title = f"Project {number}: {project.name}"
    if project.listed is None and project.kind != "craft":
        title += f" ({KINDS[project.kind].title})"
    return Section(title, lines)


def _course(play: BanePlay, hero: Hero, course: Course) -> Section:
    rank = hero.rank(course.skill)
    lines: list[Line] = [
        (Span("Weeks "), Gauge(course.weeks_done, course.weeks, "accent"), Span(f" {course.trainer}")),
        line(training.prospects(play, hero, course)),
        *(line(f"This week ends on {play.clock.when(timer.due)}") for timer in hero.timers_of(training.TrainingWeek)),
    ]
    if why := aid.unable(play, hero):
        lines.append(line(f"Training waits: {why}", "warn"))
    if course.weekly_cost:
        lines.append(line(f"Cost {course.weekly_cost:,} a week, {course.weekly_cost * course.weeks_done:,} so far"))
    if course.marks:
        lines.append(line(f"A success spends {plural(course.marks, 'Mark')}, of {hero.marks} held"))
    return Section(f"Training: {skills.label(course.skill)} {rank} → {rank + 1}", lines)


def knowledge(hero: Hero) -> Section:
    ranks = ", ".join(f"{skills.label(skill)} {rank}" for skill, rank in hero.skills.items())
    lists = {
        "Marks": str(hero.marks or ""),
        "Recipes": ", ".join(f"{name} -{worth}" for name, worth in hero.recipes.items()),
        "Specializations": ", ".join(hero.specializations),
    }
    lines = [line(ranks) if ranks else line("None yet: `set` adds them", "dim")]
    return Section("Skills", lines + [line(f"{title}: {text}") for title, text in lists.items() if text])
