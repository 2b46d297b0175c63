"""Working on a project, revising it, and giving it up."""

from dataclasses import replace
from typing import Any

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import ONE, WHO, Arg, Given, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import DURATION, YES_NO, Number
from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.text import listed
from aftermath.engine.time import pauses
from aftermath.engine.time.clock import DAY, spell_length
from aftermath.engine.time.durations import Length
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.projects import crafting, factors, terms, working
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Project, words

PROJECTS: Holdings[Hero, Project] = Holdings(
    "project",
    lambda play, hero: hero.projects,
    lambda project: project.name,
    "Begin one with `craft`, `brew`, `repair`, `tame` or `enchant`.",
)
_PROJECT = PROJECTS.argument(Arg, "project", "Which project", required=False)
# For a command that goes by whether the line named one.
_PROJECT_AS_TYPED = replace(_PROJECT, picks=None)


def _require_work(play: BanePlay, given: Given) -> None:
    if "every" not in given:
        aid.require_able(play, given["who"], "They can't work until they recover.")


@command(
    "work",
    "Let the time still due pass, and owe a project's next check",
    WHO,
    _PROJECT_AS_TYPED,
    Option("now", YES_NO, "Make the check with no time passing", default="yes"),
    Option("for", DURATION, "Another time that passes before the check"),
    terms.EVERY,
    topic="Projects",
    key="w w",
    requires=PROJECTS.require,
    guard=_require_work,
    menu=True,
)
def work(play: BanePlay, who: list[Hero], project: str | None = None, now: bool = False, **given: Any) -> None:
    chosen = [(hero, PROJECTS.pick(play, hero, project)) for hero in who]
    if now + len(given) > 1:
        raise Refusal("now=, for= and every= each say when the check is made.", "Keep one.")
    if "every" in given:
        for hero, each in chosen:
            _reschedule(play, hero, each, given["every"])
        return
    waits, workers = {}, {}
    for hero, each in chosen:
        if working.answer_owed(play, hero, each):
            raise Refusal(f"An answer is already owed on {each.name}.", "Answer that first.")
        working.release(play, hero, each)
        wait = waits[hero.id] = given["for"].minutes if "for" in given else working.time_due(play, hero, each)
        if project is None and len(hero.projects) > 1 and wait >= DAY and not (now or given):
            choices = listed((f"{at} {one.name}" for at, one in enumerate(hero.projects, 1)), "or", most=6)
            takes = f"{each.name} would let {spell_length(wait)} pass"
            raise Refusal(f"{hero.name} has several projects, and {takes}.", f"Say which: {choices}.")
        if wait and not now:
            each.ordered = working.time_put_in(play, hero, each) + wait
            workers[hero.id] = each.entry
    if workers:
        working.begin(play, workers)
    for hero, each in chosen:
        length = f" for {spell_length(waits[hero.id])}" if each.ordered else ""
        odds = crafting.odds(play, hero, each)
        play.say(f"{hero.name} works on {each.name}{length}: DC {factors.dc(each)}, {odds}", hero)
        if not each.ordered:
            play.owe(crafting.ProjectCheck(who=hero.id, project=each.entry))


def _reschedule(play: BanePlay, hero: Hero, project: Project, every: Length | str) -> None:
    terms.set_schedule(project, every)
    pauses.decided(play, hero, crafting.pause_key(project))
    minutes = crafting.interval(play, project)
    when = f"every {spell_length(minutes)} as time passes" if minutes else "only when told to"
    play.say(f"{hero.name} works on {project.name} {when}", hero)


@command(
    "schedule",
    "Let a project go on by itself, with a check so often as time passes",
    ONE,
    Arg("every", terms.EVERY.reads, "A check every", offer=terms.EVERY.offered),
    _PROJECT,
    topic="Projects",
    key="w s",
    requires=PROJECTS.require,
)
def schedule(play: BanePlay, who: Hero, every: Length | str, project: Project) -> None:
    _reschedule(play, who, project, every)


def _out_of_reach(play: BanePlay, hero: Hero | None) -> bool:
    return hero is not None and any(crafting.is_out_of_reach(hero, each) for each in hero.projects)


@command(
    "revise",
    "Change a project's terms, or correct its progress",
    ONE,
    _PROJECT,
    *terms.FACTOR_OPTIONS,
    terms.EVERY,
    *terms.OTHERS,
    Option("skill", skills.SKILL, "Skill"),
    terms.POTENCY,
    Option("progress", Number(0, 999), "Progress"),
    topic="Projects",
    key="w v",
    when=_out_of_reach,
    requires=PROJECTS.require,
    menu=True,
)
def revise(play: BanePlay, who: Hero, project: Project, **given: Any) -> None:
    if not given:
        raise NothingToChange("Say what to change, as in revise WHO tools=good.", "`revise` lists the terms.")
    before, took = factors.dc(project), crafting.check_time(play, project)
    terms.apply(play, project, given)
    pauses.decided(play, who, crafting.pause_key(project))
    if crafting.check_time(play, project) > took:
        for item in play.owed(crafting.ProjectCheck, who):
            if item.project == project.entry:
                play.drop(item, f"the check on {project.name}, which now takes longer. `work` lets that time pass")
    project.progress = given.get("progress", project.progress)
    done = project.progress >= project.needed
    if not done:
        crafting.show_working(play, who, project)
    changes = [f"{words(name)} {tier}" for name, tier in project.factors.items() if name.replace("-", "_") in given]
    after = factors.dc(project)
    changes.append(f"DC {after}" if after == before else f"DC {before} → {after}")
    changes += [f"progress {project.progress}/{project.needed}", crafting.standing_terms(play, who, project)]
    play.log(crafting.REVISED, who, f"{who.name} revises {project.name}: {', '.join(changes)}", entry=project.entry)
    if done:
        crafting.finish(play, who, project)


@command(
    "abandon",
    "Give up a project, or write off a ruined one",
    ONE,
    _PROJECT_AS_TYPED,
    topic="Projects",
    key="w x",
    requires=PROJECTS.require,
)
def abandon(play: BanePlay, who: Hero, project: str | None = None) -> None:
    given_up = PROJECTS.pick(play, who, project)
    if project is None and len(who.projects) > 1:
        raise Refusal(f"Say which project: {listed((each.name for each in who.projects), 'or')}.")
    who.projects.remove(given_up)
    pauses.decided(play, who, crafting.pause_key(given_up))
    text = f"{who.name} abandons {given_up.name} at {given_up.progress}/{given_up.needed}"
    play.log(crafting.TURNED, who, text, entry=given_up.entry)
