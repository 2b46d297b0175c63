"""A hero's card. Their own player may read their injuries, work, gear and skills.

A command, a flaw, an NPC's odds and a madness that has not been made public are for the GM alone.
"""

from collections.abc import Iterator

from aftermath.engine.characters import aid
from aftermath.engine.declare.cards import CardLine, Reader
from aftermath.engine.declare.pieces import Gauge, Line, Span, line
from aftermath.engine.rolls.checks import spell_terms
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed, percent, plural, sentence
from aftermath.engine.time import forecasts
from aftermath.engine.time.clock import spell_length
from aftermath.rules.heroes_bane import madness, skills, training
from aftermath.rules.heroes_bane.medicine import complications, healers, healing, injuries, remedies, treatment
from aftermath.rules.heroes_bane.medicine.medical import advice, band, days_needed, heals_by_rest, phase, steps_left
from aftermath.rules.heroes_bane.projects import crafting, factors, gear, kinds, working
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, Project, Training, Wound, words

_PHASES = {"stabilize": "Phase I", "treat": "Phase II", "heal": "Phase III, Heal"}

Lines = Iterator[tuple[Line, Reader]]


def _own(text: str, tone: Tone = "plain") -> tuple[Line, Reader]:
    return line(text, tone), "owner"


def _gm(text: str, tone: Tone = "plain") -> tuple[Line, Reader]:
    return line(text, tone), "gm"


def _odds(play: BanePlay, item: Owed, text: str) -> tuple[Line, Reader]:
    return _gm(text) if item.roller(play).npc else _own(text)


def card(play: BanePlay, hero: Hero) -> Iterator[CardLine]:
    for heading, lines in _sections(play, hero) if hero.in_play else ():
        yield from (CardLine(heading, *each) for each in lines)
    for mark in hero.healed_injuries + (hero.marks_of(Wound) if hero.death else []):
        dates = " to ".join(play.clock.date(day) for day in (mark.day, mark.mended) if day)
        yield CardLine("Past injuries", line(f"{mark.what}, {dates}"), "owner" if mark.seen else "gm", True)
    for is_record in (False, True) if hero.skills else (False,):
        yield from (CardLine("Skills", *each, is_record) for each in _knowledge(hero))


def _sections(play: BanePlay, hero: Hero) -> Iterator[tuple[str, Lines]]:
    for injury in injuries.most_urgent_first(hero.injuries):
        yield f"{hero.injuries.index(injury) + 1}. {band(injury).name}: {injury.label}", _injury(play, hero, injury)
    yield "Recovery", _recovery(play, hero)
    yield "Madness", _madness(play, hero)
    for number, project in enumerate(hero.projects, 1):
        kind = f" ({kinds.KINDS[project.kind].title})" if project.listed is None and project.kind != "craft" else ""
        yield f"Project {number}: {project.name}{kind}", _project(play, hero, project)
    if course := hero.course:
        rank = hero.rank(course.skill)
        yield f"Training: {skills.label(course.skill)} {rank} → {rank + 1}", _training(play, hero, course)
    yield "Gear", _gear(hero)


def _injury(play: BanePlay, hero: Hero, injury: Injury) -> Lines:
    steps, stage = steps_left(injury), _PHASES[phase(injury)]
    if steps:
        yield _own(f"{stage}: {' → '.join(map(str.title, steps))}", "warn")
    elif days := healing.days_to_heal(play, hero, injury):
        yield _own(f"{stage}: about {plural(days, 'day')} of rest")
    else:
        yield _own(f"{stage}: OUT OF REACH", "danger")
    if needed := days_needed(play, injury):
        yield (Span("Healing "), Gauge(min(injury.healed, needed), needed, "good"), Span(" days")), "owner"
    else:
        yield _own("Permanent without surgery", "danger")
    yield from (_next_step if steps else _next_rest_check)(play, hero, injury)
    if injury.bleeding:
        yield _own("BLEEDING until stable", "danger")
    yield from _complications(play, hero, injury)
    if (carer := healers.carer(play, hero)) and hero.attention:
        yield _own(f"{carer.name} attends: {healing.ATTENTION[hero.attention]}", "good")


def _next_step(play: BanePlay, hero: Hero, injury: Injury) -> Lines:
    step = treatment.next_step(play, hero, injury)
    if aid.unable(play, step.roller(play)):
        yield _own("Nobody in the party is able to tend it", "danger")
    else:
        yield _odds(play, step, f"{step.kind.title()} by {step.roller(play).name}: {treatment.odds(step.check(play))}")
    if heals_by_rest(injury):
        yield _own("It is Minor, so rest heals it even untreated", "dim")
    yield _own(advice(injury), "dim")


def _next_rest_check(play: BanePlay, hero: Hero, injury: Injury) -> Lines:
    wait, item = healing.rest_to_next_check(play, injury), healing.rest_check(play, hero, injury)
    when, check = f"after {spell_length(wait)} of rest" if wait else "now", item.check(play)
    yield _odds(play, item, f"Rest Check {when}: {treatment.odds(check)}")
    yield _odds(play, item, f"Chance of a complication: {percent(check.odds[complications.BAD_FAILURE])} a check")
    helper = next(iter(healing.carers(play, hero)), hero)
    if not healing.attention(play, hero) and helper.rank("restoration") > hero.rank("restoration"):
        yield _gm(f"{helper.name} (Restoration {helper.rank('restoration')}) could `attend`", "dim")


def _complications(play: BanePlay, hero: Hero, injury: Injury) -> Lines:
    running = complications.running(injury)
    for name in running:
        cure = remedies.cure_check(hero, name).best(play)
        odds = f"{cure.roller(play).name} {percent(cure.check(play).chance)}"
        yield _own(f"{words(name).title()}: {complications.COMPLICATIONS[name]}", "danger")
        yield _odds(play, cure, f"To cure it: {'nobody is able' if aid.unable(play, cure.roller(play)) else odds}")
    if past := [name for name in injury.complications if name not in running]:
        yield _own(f"Suffered: {listed(map(words, past))}", "dim")
    if cured := [name for name in injury.cured if name not in injury.complications]:
        yield _own(f"Cured: {listed(map(words, cured))}", "dim")


def _recovery(play: BanePlay, hero: Hero) -> Lines:
    if not hero.vigor:
        yield _own("With no Vigor, they can't tend anyone, work or keep watch", "danger")
    if hero.vigor < hero.max_vigor and not hero.npc:
        ahead = forecasts.of(play, hero)
        if ahead.full:
            yield _own(f"Full Vigor on {play.clock.date(ahead.full)}")
        for day, why in sorted(ahead.missed.items())[:1]:
            yield _own(f"No healing on {play.clock.date(day)} ({why})", "warn")


def _madness(play: BanePlay, hero: Hero) -> Lines:
    for each in hero.madness:
        until = "a quest, magic or therapy ends it" if each.ends is None else play.clock.when(each.ends)
        text = f"{madness.label(each)}, until {until}"
        yield _own(text, "warn") if madness.is_known(play, each) else _gm(text, "warn")


def _project(play: BanePlay, hero: Hero, project: Project) -> Lines:
    check = crafting.check(hero, project)
    finer = f", bonus quality +{project.finer}" if project.finer else ""
    yield (Span("Progress "), Gauge(project.progress, project.needed, "accent"), Span(finer, "good")), "owner"
    odds = sentence(crafting.odds(play, hero, project))
    yield _own(odds) if check.chance else _gm(odds, "danger")
    yield _own(factors.working(project, tiers=True))
    yield _own(f"Roll {check.dice.label if check.dice else ''}{spell_terms(check.bonuses)}")
    if project.flaws:
        yield _gm(f"Flaws: {listed(project.flaws)}. `clear-flaw` lifts them", "danger")
    if not (every := crafting.interval(play, project)):
        yield _own("No work is scheduled", "dim")
        yield _gm("`work` or `schedule` moves it on", "dim")
    elif why := working.held_up(play, hero, project):
        yield _own("Work waits", "warn")
        yield _gm(f"Why: {why}", "dim")
    elif ends := working.last_day(play, hero, project):
        due = play.clock.when(working.next_check(play, hero, project))
        yield _own(f"Every {spell_length(every)}, next on {due}. It ends about {play.clock.date(ends)}")
    if note := factors.recipe_note(project):
        yield _own(note, "dim")
    if project.setback:
        yield _gm(f"Last check: {project.setback}", "warn")


def _training(play: BanePlay, hero: Hero, course: Training) -> Lines:
    yield (Span("Weeks "), Gauge(course.weeks_done, course.weeks, "accent"), Span(f" {course.trainer}")), "owner"
    yield _own(training.prospects(play, hero, course))
    for timer in hero.timers_of(training.TrainingWeek):
        yield _own(f"This week ends on {play.clock.when(timer.due)}")
    if why := aid.unable(play, hero):
        yield _gm(f"Training waits: {why}", "warn")
    if course.weekly_cost:
        yield _own(f"Cost {course.weekly_cost:,} a week, {course.weekly_cost * course.weeks_done:,} so far")
    if course.marks:
        yield _own(f"A success spends {plural(course.marks, 'Mark')}, of {hero.marks} held")


def _gear(hero: Hero) -> Lines:
    worked_on = [each.mends or each.name for each in hero.projects]
    for item in hero.gear:
        bar: Line = [Gauge(item.durability, item.maximum), Span(" ")] if item.maximum else []
        # A thing that is still being made is listed only once it has a flaw, which would tell of that.
        is_unfinished = not (item.maximum or item.kind or item.qualities) and item.name in worked_on
        pieces = *bar, Span(gear.described(item, flaws=False)), Span(item.wear, "warn")
        yield pieces, "gm" if is_unfinished else "owner"
        if item.flaws:
            yield _gm(f"{item.name} is {listed(item.flaws)}", "warn")


def _knowledge(hero: Hero) -> Lines:
    ranks = ", ".join(f"{skills.label(skill)} {rank}" for skill, rank in hero.skills.items())
    yield _own(ranks) if ranks else _gm("None yet: `set` adds them", "dim")
    lists = {
        "Marks": str(hero.marks or ""),
        "Recipes": ", ".join(f"{name} -{worth}" for name, worth in hero.recipes.items()),
        "Specializations": ", ".join(hero.specializations),
    }
    yield from (_own(f"{title}: {text}") for title, text in lists.items() if text)
