"""Projects as time passes: on their schedules, and when the GM lets the time of one check go by."""

from collections.abc import Iterator
from typing import Self

from aftermath.engine.characters import aid
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane.projects import crafting, pace
from aftermath.rules.heroes_bane.rest.nights import Nights
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Project


class WorkDue(Recurring):
    kind = "work-due"

    project: int

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> Iterator[Self]:
        for project in owner.projects:
            every = pace.interval(play, project)
            if every and not held_up(play, owner, project) and not answer_owed(play, owner, project):
                yield cls(due=play.clock.now + max(0, every - project.put_in), every=every, project=project.entry)

    def fire(self, play: BanePlay, owner: Hero) -> None:
        if _worked_in(play, owner, self.project):
            # The skip owes that check, and this timer only starts again.
            return
        if project := owner.project(self.project):
            # Spent by the check, so that one which lapses is owed again.
            project.put_in = self.every
            play.owe(crafting.ProjectCheck(who=owner.id, project=self.project))

    def describe(self, play: BanePlay, owner: Hero) -> str | None:
        project = owner.project(self.project)
        return f"work on {project.name}" if project else None

    @property
    def sign(self) -> Sign:
        return Sign("c", "next check", "dim")


def held_up(play: BanePlay, hero: Hero, project: Project) -> str | None:
    """Why its schedule stands still, if it does."""
    if project.paced and not crafting.check(play, hero, project).chance:
        return "no roll can pass"
    return aid.unable(play, hero)


def answer_owed(play: BanePlay, hero: Hero, project: Project) -> bool:
    return any(item.project == project.entry for item in play.owed(crafting.AboutProject, hero))


def time_put_in(play: BanePlay, hero: Hero, project: Project) -> int:
    for timer in hero.timers_of(WorkDue):
        if timer.project == project.entry:
            return max(0, (timer.every or project.every or 0) - (timer.due - play.clock.now))
    return project.put_in


def time_due(play: BanePlay, hero: Hero, project: Project) -> int:
    """What its next check still takes. The GM's own schedule may be shorter than its pace."""
    whole = pace.check_time(play, project)
    whole = min(whole, pace.interval(play, project) or whole)
    return max(0, whole - time_put_in(play, hero, project))


def follow(play: BanePlay, hero: Hero) -> None:
    """Work that stops keeps the time already put in."""
    for project in hero.projects:
        running = any(timer.project == project.entry for timer in hero.timers_of(WorkDue))
        if running and project.paced and not crafting.check(play, hero, project).chance:
            crafting.stall(play, hero, project)
        if not pace.interval(play, project) or held_up(play, hero, project):
            project.put_in = time_put_in(play, hero, project)


def occupied(play: BanePlay, hero: Hero) -> bool:
    """They have a course or a project that goes on as time passes."""
    going = (pace.interval(play, each) and not held_up(play, hero, each) for each in hero.projects)
    return any(going) or (hero.course is not None and not hero.course.passed)


def _worked_in(play: BanePlay, hero: Hero, project: int) -> "Working | None":
    skips = play.campaign.skips
    return next((skip for skip in skips if isinstance(skip, Working) and skip.workers.get(hero.id) == project), None)


def take_over(play: BanePlay, hero: Hero, project: Project) -> None:
    """A new `work` makes the check that a paused one was waiting for, and keeps the time put in."""
    if skip := _worked_in(play, hero, project.entry):
        skip.release(play, hero)


class Working(Nights):
    kind = "working"

    # The project of each worker whose check is still to come, and when that is.
    workers: dict[int, int]
    dues: dict[int, int] = {}

    def fire(self, play: BanePlay) -> None:
        now = play.clock.now
        for id in [id for id in self.workers if self.dues.get(id, now) <= now]:
            entry = self.workers.pop(id)
            if project := play[id].project(entry):
                project.put_in = pace.check_time(play, project)
            play.owe(crafting.ProjectCheck(who=id, project=entry))
        super().fire(play)

    def stops(self, play: BanePlay) -> list[int]:
        return [*super().stops(play), *self.dues.values()]

    def is_journey(self, play: BanePlay) -> bool:
        return bool(self.workers)

    def release(self, play: BanePlay, hero: Hero) -> None:
        project = hero.project(self.workers.pop(hero.id))
        if project and not pace.interval(play, project):
            project.put_in += min(play.clock.now, self.dues.get(hero.id, play.clock.now)) - self.began

    def close(self, play: BanePlay) -> None:
        super().close(play)
        for id in list(self.workers):
            self.release(play, play[id])

    def describe(self, play: BanePlay) -> str:
        return f"Working until {play.clock.when(self.last_minute(play))}"
