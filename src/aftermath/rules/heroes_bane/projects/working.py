"""Projects as time passes: on their schedules, and when the GM lets the time of one check go by.

Nobody works in bed. A check that takes under a day stands still for the night, and a longer one waits for the morning.
"""

from collections.abc import Iterator
from typing import Self

from aftermath.engine.characters import aid
from aftermath.engine.state.sleep import BEDTIME, NIGHT
from aftermath.engine.time import skips
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.skip import Skip
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane.projects import crafting
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Project


class WorkDue(Recurring):
    kind = "work-due"
    sign = Sign("c", "next check", "dim")

    project: int

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> Iterator[Self]:
        for project in owner.projects:
            if _goes_on(play, owner, project) and not answer_owed(play, owner, project):
                every = _period(play, project)
                yield cls(due=play.clock.now + max(0, every - project.put_in), every=every, project=project.entry)

    def fire(self, play: BanePlay, owner: Hero) -> None:
        project = owner.project(self.project)
        if project is None:
            return
        # Spent by the check, so that one which lapses is owed again.
        project.put_in = self.every
        if owner.is_in_bed:
            return
        if project.ordered:
            release(play, owner, project)
            project.put_in = crafting.check_time(play, project)
        play.owe(crafting.ProjectCheck(who=owner.id, project=self.project))

    def describe(self, play: BanePlay, owner: Hero) -> str | None:
        project = owner.project(self.project)
        return f"work on {project.name}" if project else None

    def expected(self, play: BanePlay, owner: Hero) -> int:
        project = owner.project(self.project)
        return next_check(play, owner, project) if project else self.due


def _period(play: BanePlay, project: Project) -> int:
    return project.ordered or crafting.interval(play, project)


def _goes_on(play: BanePlay, hero: Hero, project: Project) -> bool:
    every = _period(play, project)
    if not every or (hero.is_in_bed and (every < DAY or project.put_in >= every)):
        return False
    return not held_up(play, hero, project)


def held_up(play: BanePlay, hero: Hero, project: Project) -> str | None:
    """Why it stands still even by day, if it does."""
    if project.paced and not project.ordered and crafting.is_out_of_reach(hero, project):
        return "no roll can pass"
    return aid.unable(play, hero)


def answer_owed(play: BanePlay, hero: Hero, project: Project) -> bool:
    return any(item.project == project.entry for item in play.owed(crafting.AboutProject, hero))


def _timer(hero: Hero, project: Project) -> WorkDue | None:
    return next((timer for timer in hero.timers_of(WorkDue) if timer.project == project.entry), None)


def time_put_in(play: BanePlay, hero: Hero, project: Project) -> int:
    timer = _timer(hero, project)
    return max(0, timer.every - (timer.due - play.clock.now)) if timer else project.put_in


def time_due(play: BanePlay, hero: Hero, project: Project) -> int:
    """What its next check still takes. The GM's own schedule may be shorter than its pace."""
    whole = crafting.check_time(play, project)
    whole = min(whole, crafting.interval(play, project) or whole)
    return max(0, whole - time_put_in(play, hero, project))


def done_at(play: BanePlay, hero: Hero, project: Project, checks: int, period: int) -> int:
    """When they will have made so many more checks of that period, if they sleep each night."""
    now, minutes = play.clock.now, max(0, checks * period - time_put_in(play, hero, project))
    gets_up = hero.sleep.ends if hero.sleep and hero.is_in_bed else now
    evening = (BEDTIME - play.clock.time_of_day - (gets_up - now)) % DAY
    if period < DAY:
        nights = max(0, (minutes - evening - 1) // (DAY - NIGHT) + 1)
        return gets_up + minutes + nights * NIGHT
    past_bedtime = now + minutes - gets_up - evening
    is_at_night = past_bedtime > 0 and 0 < past_bedtime % DAY < NIGHT
    return max(gets_up, now + minutes + (NIGHT - past_bedtime % DAY if is_at_night else 0))


def next_check(play: BanePlay, hero: Hero, project: Project) -> int:
    return done_at(play, hero, project, 1, _period(play, project))


def follow(play: BanePlay, hero: Hero) -> None:
    """Work that stops keeps the time already put in."""
    for project in hero.projects:
        if _timer(hero, project) and not _goes_on(play, hero, project):
            project.put_in = time_put_in(play, hero, project)
            if project.paced and crafting.is_out_of_reach(hero, project):
                crafting.stall(play, hero, project)


def occupied(play: BanePlay, hero: Hero) -> bool:
    """They have a course or a project that goes on as time passes."""
    going = (crafting.interval(play, each) and not held_up(play, hero, each) for each in hero.projects)
    return any(going) or (hero.course is not None and not hero.course.passed)


class Working(Skip):
    """It runs until each worker's check has come."""

    kind = "working"
    # After the checks of the same minute.
    rank = 60

    # The project of each worker whose check is still to come.
    workers: dict[int, int]

    def _jobs(self, play: BanePlay) -> list[tuple[Hero, Project]]:
        return [(play[id], project) for id, entry in self.workers.items() if (project := play[id].project(entry))]

    def last_minute(self, play: BanePlay) -> int:
        """That of the last check which is still expected."""
        ends = [next_check(play, hero, job) for hero, job in self._jobs(play) if not aid.unable(play, hero)]
        return max(ends, default=play.clock.now)

    def fire(self, play: BanePlay) -> None:
        ends = self.last_minute(play)
        self.due = ends if ends > play.clock.now else None

    def is_journey(self, play: BanePlay) -> bool:
        return bool(self.workers)

    def close(self, play: BanePlay) -> None:
        for hero, project in self._jobs(play):
            release(play, hero, project)

    def describe(self, play: BanePlay) -> str:
        return f"Working until {play.clock.when(self.last_minute(play))}"


def begin(play: BanePlay, workers: dict[int, int]) -> None:
    """Each works on that project, for as long as is `ordered`."""
    skip = Working(due=None, sleeps=True, workers=workers)
    skip.fire(play)
    skips.start(play, skip, "spend time working (now=yes takes none)", inside=True)


def release(play: BanePlay, hero: Hero, project: Project) -> None:
    """No `work` waits for its check any longer. It keeps the time put in."""
    project.ordered = 0
    for skip in play.campaign.skips:
        if isinstance(skip, Working) and skip.workers.get(hero.id) == project.entry:
            del skip.workers[hero.id]
            skip.due = skip.due if skip.workers else None


def last_day(play: BanePlay, hero: Hero, project: Project) -> int | None:
    """The day of the check that ends it at today's odds, with no excellent result and no wreck."""
    every, checks = crafting.interval(play, project), crafting.checks_to_go(hero, project)
    if not (every and checks) or held_up(play, hero, project):
        return None
    return play.clock.day_at(done_at(play, hero, project, checks, every))
