"""Working on a project, revising it, and giving it up."""

from typing import Any

from aftermath.engine.declare.arguments import ONE, WHO, Arg, Option, command
from aftermath.engine.declare.durations import Length
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import DURATION, Number
from aftermath.engine.procedures import skips
from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.state.clock import spell_length
from aftermath.engine.state.timers import Skip
from aftermath.engine.text import listed
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.projects import crafting, factors, terms
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Project, words

PROJECTS: Holdings[Hero, Project] = Holdings(
    "project",
    lambda play, hero: hero.projects,
    lambda project: project.name,
    "Begin one with `craft`, `brew`, `repair`, `tame` or `enchant`.",
)
_PROJECT = PROJECTS.argument(Arg, "project", "Which project", required=False)


class Working(Skip):
    kind = "working"

    # Each worker's project.
    workers: dict[int, int]

    def fire(self, play: BanePlay) -> None:
        for id, entry in self.workers.items():
            play.owe(crafting.ProjectCheck(who=id, project=entry))

    def describe(self, play: BanePlay) -> str:
        return f"Working until {play.clock.when(self.due or play.clock.now)}"


@command(
    "work",
    "Owe a project's next check: now, after for=, or every= so often as time passes",
    WHO,
    _PROJECT,
    Option("for", DURATION, "Time that passes before the check"),
    terms.EVERY,
    topic="Projects",
    key="p",
    label="work",
    guard=PROJECTS.guard,
)
def work(
    play: BanePlay, who: list[Hero], project: str = "1", every: Length | str | None = None, **given: Length
) -> None:
    chosen = [(hero, PROJECTS.pick(play, hero, project)) for hero in who]
    if every is not None:
        if given:
            raise Refusal("every= lets work go on while other things pass the time. Leave out for=, then rest or wait.")
        for hero, each in chosen:
            _reschedule(play, hero, each, every)
    elif length := given.get("for"):
        workers = {hero.id: each.entry for hero, each in chosen}
        skips.start(play, Working(due=play.clock.now + length.minutes, workers=workers), "spend time working")
        play.say(f"Work for {spell_length(length.minutes)}: {listed(each.name for _, each in chosen)}", tone="dim")
    else:
        for hero, each in chosen:
            if any(item.project == each.entry for item in play.owed(crafting.AboutProject, hero)):
                raise Refusal(f"An answer is already owed on {each.name}. Give it first.")
            play.say(
                f"{hero.name} works on {each.name}: DC {factors.dc(each)}, {crafting.odds(play, hero, each)}", hero
            )
            play.owe(crafting.ProjectCheck(who=hero.id, project=each.entry))


def _reschedule(play: BanePlay, hero: Hero, project: Project, every: Length | str) -> None:
    project.every = terms.interval(every)
    when = f"every {spell_length(project.every)} as time passes" if project.every else "only when told to"
    play.say(f"{hero.name} works on {project.name} {when}", hero)


@command(
    "schedule",
    "Let a project go on by itself, with a check so often as time passes",
    ONE,
    Arg("every", terms.EVERY.reads, "A check every", offer=terms.EVERY.offer),
    _PROJECT,
    topic="Projects",
    key="P",
    guard=PROJECTS.guard,
)
def schedule(play: BanePlay, who: Hero, every: Length | str, project: str = "1") -> None:
    _reschedule(play, who, PROJECTS.pick(play, who, project), every)


def _out_of_reach(play: BanePlay, hero: Hero | None) -> bool:
    return hero is not None and any(not crafting.check(play, hero, each).chance for each in hero.projects)


@command(
    "revise",
    "Change a project's terms, or correct its progress",
    ONE,
    _PROJECT,
    *terms.factor_options(),
    terms.EVERY,
    *terms.OTHERS,
    Option("skill", skills.SKILL, "Skill"),
    Option("progress", Number(0, 999), "Progress"),
    topic="Projects",
    key="J",
    label="revise",
    when=_out_of_reach,
    guard=PROJECTS.guard,
    menu=True,
)
def revise(play: BanePlay, who: Hero, project: str = "1", **given: Any) -> None:
    revised = PROJECTS.pick(play, who, project)
    if not given:
        raise NothingToChange("Say what to change, as in revise WHO tools=good. `revise` lists the terms.")
    before = factors.dc(revised)
    terms.apply(play, revised, given)
    revised.progress = given.get("progress", revised.progress)
    done = revised.progress >= revised.needed
    if not done:
        crafting.show_working(play, who, revised)
    changes = [f"{words(name)} {tier}" for name, tier in revised.factors.items() if name.replace("-", "_") in given]
    after = factors.dc(revised)
    changes.append(f"DC {after}" if after == before else f"DC {before} → {after}")
    changes += [f"progress {revised.progress}/{revised.needed}", crafting.standing_terms(play, who, revised)]
    play.log(crafting.REVISED, who, f"{who.name} revises {revised.name}: {', '.join(changes)}", entry=revised.entry)
    if done:
        crafting.finish(play, who, revised)


@command(
    "abandon", "Give up a project, or write off a ruined one", ONE, _PROJECT, topic="Projects", guard=PROJECTS.guard
)
def abandon(play: BanePlay, who: Hero, project: str | None = None) -> None:
    given_up = PROJECTS.pick(play, who, project)
    if project is None and len(who.projects) > 1:
        raise Refusal(f"Say which project: {listed((each.name for each in who.projects), 'or')}.")
    who.projects.remove(given_up)
    text = f"{who.name} abandons {given_up.name} at {given_up.progress}/{given_up.needed}"
    play.log(crafting.TURNED, who, text, entry=given_up.entry)
