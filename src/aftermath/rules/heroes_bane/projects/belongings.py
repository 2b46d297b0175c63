"""What can be done to gear and projects alike: handing one over, and clearing its flaws."""

from collections.abc import Sequence

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import ANY_ONE, ONE, Arg, Given, Offer, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import TEXT, pick
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed
from aftermath.engine.time import pauses
from aftermath.rules.heroes_bane.projects import crafting, gear, knowledge, working
from aftermath.rules.heroes_bane.sheet import MOST, BanePlay, Gear, Hero, Project

HANDED_OVER = chronicled("project-handed-over", "accent")

Thing = Gear | Project
THINGS: Holdings[Hero, Thing] = Holdings(
    "gear or project", lambda play, hero: [*hero.gear, *hero.projects], lambda thing: thing.name
)


@command(
    "give",
    "Hand over an item, a brew, an animal or a project",
    ANY_ONE,
    THINGS.argument(Arg, "thing", "What"),
    Option("to", Who(many=False), "To whom", required=True),
    topic="Gear",
    key="b v",
    requires=THINGS.require,
)
def give(play: BanePlay, who: Hero, thing: Thing, to: Hero) -> None:
    if to is who:
        raise Refusal(f"{who.name} already has {thing.name}.", "Name someone else.")
    if who.in_play and (why := aid.apart(who, to)):
        raise Refusal(f"{why}, so nothing can be handed over.", "Bring them together with `send` or `recall`.")
    if isinstance(thing, Project):
        _give_project(play, who, thing, to)
        return
    to.require_room(to.gear, MOST, "items", "Discard one first")
    play.say(f"{who.name} gives {gear.described(thing)} to {to.name}", who)
    jobs = gear.jobs_on(play, thing)
    who.gear.remove(thing)
    gear.add(to, thing)
    for job in jobs:
        job.mends, job.owner = thing.name, to.id


def _give_project(play: BanePlay, giver: Hero, project: Project, taker: Hero) -> None:
    taker.require_room(taker.projects, MOST, "projects", "Finish or abandon one first")
    if working.answer_owed(play, giver, project):
        raise Refusal(f"An answer is owed on {project.name}.", "Answer that first.")
    if giver.in_play:
        project.put_in = working.time_put_in(play, giver, project)
    giver.projects.remove(project)
    project.ordered = 0
    pauses.decided(play, giver, crafting.pause_key(project))
    taker.projects.append(project)
    # What the giver knew stays with the giver.
    project.recipe, project.specialized = 0, False
    knowledge.apply(taker, project)
    text = f"{giver.name} hands {project.name} to {taker.name} at {project.progress}/{project.needed}"
    play.log(HANDED_OVER, giver, text, entry=project.entry)
    project.entry = play.new_entry()
    play.begin(taker, str(project.entry))
    crafting.show_working(play, taker, project)
    text = f"{taker.name} takes over {project.name}, {crafting.standing_terms(play, taker, project)}"
    play.log(HANDED_OVER, taker, text, entry=project.entry)


def _flawed(things: Sequence[Thing]) -> list[Thing]:
    return [thing for thing in things if thing.flaws]


def _require_flaw(play: BanePlay, given: Given) -> None:
    hero = given["who"]
    thing = THINGS.pick(play, hero, given.get("thing"), _flawed)
    if not thing.flaws:
        raise Refusal(f"{thing.name if 'thing' in given else hero.name} has no flaw to clear.")


def _offer_flaws(play: BanePlay, given: Given) -> Offer:
    flaws = THINGS.pick(play, given["who"], given.get("thing"), _flawed).flaws
    return Offer(choices=[(flaw, "") for flaw in flaws], hint="Enter clears them all.")


@command(
    "clear-flaw",
    "Lift a flaw, a curse or a taint from an item or a project",
    ONE,
    THINGS.argument(Arg, "thing", "Which item or project", _flawed, required=False),
    Option("flaw", TEXT, "Which flaw", asked=True, offer=_offer_flaws),
    topic="Gear",
    key="b f",
    guard=_require_flaw,
)
def clear_flaw(play: BanePlay, who: Hero, thing: Thing, flaw: str = "") -> None:
    named = pick(flaw, thing.flaws)
    if flaw and named is None:
        raise Refusal(f"{thing.name} is not {flaw[:40]}.", f"Type {listed(thing.flaws, 'or')}.")
    cleared = [named] if named else thing.flaws
    # An item and the work on it share their flaws.
    item = gear.worked_on(play, thing) if isinstance(thing, Project) else thing
    bearers: list[Thing] = [thing, item, *gear.jobs_on(play, item)] if item else [thing]
    for bearer in bearers:
        bearer.flaws = [each for each in bearer.flaws if each not in cleared]
    play.say(f"{who.name}, {thing.name}: no longer {listed(cleared, 'or')}", who, "good")
