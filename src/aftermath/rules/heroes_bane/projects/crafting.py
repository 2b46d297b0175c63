"""The one mechanism of every project: a check against its DC, the result bands, and progress to its end."""

from dataclasses import replace
from math import ceil

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import YES_NO, Word
from aftermath.engine.rolls.checks import Check, Result, Term, spell_terms
from aftermath.engine.rolls.owed import Owed, OwedCheck, OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import percent, plural, quote, sentence
from aftermath.engine.time import pauses
from aftermath.engine.time.clock import spell_length
from aftermath.rules.heroes_bane import pausing, skills
from aftermath.rules.heroes_bane.projects import factors, gear, kinds
from aftermath.rules.heroes_bane.sheet import MOST, BanePlay, Hero, Project

BEGUN = chronicled("project-begun", "accent")
TURNED = chronicled("project-turned", "warn")
REVISED = chronicled("project-revised")
RUINED = chronicled(
    "project-ruined",
    "danger",
    public="{who} ruins a project: {what}",
    recap="{who} ruined a project ({what})",
)
FINISHED = chronicled(
    "project-finished",
    "good",
    public="{who} finishes a project: {what}",
    recap="{who} finished a project ({what})",
)

_REWARDS = {"time": "+2 progress in all", "quality": "a better result"}
EXCELLENT_RESULT = Setting(
    "excellent-result",
    Word({"ask": "choose each time", **_REWARDS}),
    "ask",
    "What a project's success by 5 or more gives",
)
PROJECT_TIME = Setting("project-time", YES_NO, "yes", "A project's checks take time, by its scale and pace")


def check_time(play: BanePlay, project: Project) -> int:
    if not play.setting(PROJECT_TIME):
        return 0
    minutes = kinds.SCALE_MINUTES[project.scale] if project.scale else kinds.KINDS[project.kind].minutes
    return int(minutes * kinds.PACES[project.factors.get("pace", "standard")])


def interval(play: BanePlay, project: Project) -> int:
    """Minutes between its checks as time passes, and 0 if it has no schedule."""
    return check_time(play, project) if project.paced else project.every or 0


def check(hero: Hero, project: Project) -> Check:
    return skills.check(
        hero,
        f"{hero.name} works on {project.name}, {project.progress}/{project.needed}",
        project.skill,
        (Term("DC", factors.dc(project)),),
        [Term("specialization", factors.SPECIALIZATION)] if project.specialized else [],
        outcomes=kinds.OUTCOMES,
        public="Project check",
    )


def is_out_of_reach(hero: Hero, project: Project) -> bool:
    return check(hero, project).need > skills.D12.highest


def checks_to_go(hero: Hero, project: Project) -> int | None:
    """How many to expect at today's odds. None if no roll can pass."""
    chance = check(hero, project).chance
    return ceil((project.needed - project.progress) / chance) if chance else None


def odds(play: BanePlay, hero: Hero, project: Project) -> str:
    roll, checks = check(hero, project), checks_to_go(hero, project)
    if checks is None:
        return f"OUT OF REACH: the best total is {skills.D12.highest + roll.bonus}, so `revise`"
    minutes = interval(play, project) or check_time(play, project)
    each = f" of {spell_length(minutes)}" if minutes else ""
    return f"dice need {roll.need} ({percent(roll.chance)}), about {plural(checks, 'check')}{each}"


def show_working(play: BanePlay, hero: Hero, project: Project) -> None:
    """One short line, to be logged first, since a small screen previews little more."""
    working, chances = factors.working(project), sentence(odds(play, hero, project))
    if check(hero, project).chance:
        play.say(f"{working}. {chances}", hero)
    else:
        play.say(f"{chances}. {working}", hero, "danger")
    if note := factors.recipe_note(project):
        play.say(note, hero, "warn")


def standing_terms(play: BanePlay, hero: Hero, project: Project) -> str:
    minutes = interval(play, project)
    every = f", a check every {spell_length(minutes)}" if minutes else ""
    return f"on d12{spell_terms(check(hero, project).bonuses)}{every}"


def begin(play: BanePlay, hero: Hero, project: Project) -> None:
    hero.require_room(hero.projects, MOST, "projects", "Finish or abandon one first")
    hero.projects.append(project)
    pauses.decided(play, hero, "finished")
    show_working(play, hero, project)
    text = f"{hero.name} begins {project.name}: DC {factors.dc(project)}, {project.needed} progress"
    play.begin(hero, str(project.entry))
    play.log(BEGUN, hero, f"{text}, {standing_terms(play, hero, project)}", entry=project.entry)


class AboutProject(Owed):
    project: int

    @property
    def subject(self) -> str:
        return str(self.project)

    def purpose(self, play: BanePlay) -> str:
        return self.work(play)[1].name

    def work(self, play: BanePlay) -> tuple[Hero, Project]:
        hero = self.roller(play)
        return hero, next(project for project in hero.projects if project.entry == self.project)

    def lapsed(self, play: BanePlay) -> str | None:
        return None if self.roller(play).project(self.project) else "the project is over"


class ProjectCheck(AboutProject, OwedCheck):
    kind = "craft"
    is_action = True
    stakes = "A pass is progress. A bad failure can spoil the work."

    def check(self, play: BanePlay) -> Check:
        return replace(check(*self.work(play)), note=skills.offer_to_roll_on(play))

    def resolve(self, play: BanePlay, result: Result) -> None:
        hero, project = self.work(play)
        project.checks += 1
        project.put_in = 0
        text = f"{hero.name}, {project.name}: {result.working}"
        if result.passed:
            excellent = result.outcome == kinds.EXCELLENT
            _succeed(play, hero, project, f"{text}. Excellent" if excellent else text, excellent)
        else:
            _fail(play, hero, project, result.outcome.name, text)
        if result.throw and result.throw.natural == skills.D12.highest:
            gives = "an opportunity for exceptional craftsmanship, as the GM sees fit"
            short = "even that falls short, so `revise` the terms"
            play.say(f"A natural 12: {gives if result.passed else short}", hero, "accent")


def _succeed(play: BanePlay, hero: Hero, project: Project, text: str, excellent: bool = False) -> None:
    """One more progress, which may finish it."""
    project.progress += 1
    project.setback = ""
    play.say(f"{text}. Progress {project.progress}/{project.needed}", hero, "good")
    if project.progress >= project.needed:
        # With no time left to save, an excellent result can only be a better one.
        project.finer += excellent
        finish(play, hero, project)
    elif excellent:
        play.owe(Excellent(who=hero.id, project=project.entry))


def _fail(play: BanePlay, hero: Hero, project: Project, grade: str, text: str) -> None:
    forged_enchanted = project.kind == "craft" and project.factors.get("enchantment", "none") != "none"
    kind = kinds.KINDS["enchantment" if forged_enchanted else project.kind]
    failure = kind.failures[kinds.FAILURES.index(grade)]
    # Taken first, since a repair that breaks its item becomes another job.
    job = kinds.KINDS[project.kind].title
    project.setback = failure.text
    changes = _mar(play, hero, project, failure, grade)
    text += f". {grade.title()} failure: {', '.join([failure.text, *changes])}"
    grave = grade in ("major", "critical")
    if failure.ruins and not hero.npc:
        play.log(RUINED, hero, text, entry=project.entry, what=job)
    elif grave:
        play.log(TURNED, hero, text, entry=project.entry, tone="danger")
    else:
        play.say(text, hero, "warn")
    if failure.injury:
        injure = f"injure {quote(hero.name)} {kinds.MISHAP_SEVERITY} {failure.injury}"
        play.say(f"If it harms them, at a severity of your choosing: {injure}", hero, "dim")
    if grave:
        if interval(play, project):
            project.paced, project.every = False, None
            play.say(f"Work on {project.name} stops. Set it going again with `schedule`, or `abandon` it", hero, "warn")
        what = f"wrecked {project.name}" if failure.ruins else f"failed badly at {project.name}"
        pausing.work_stops(play, hero, pause_key(project), what, "`schedule` sets it going again, or `abandon` it")
    elif project.paced and is_out_of_reach(hero, project):
        stall(play, hero, project)


def pause_key(project: Project) -> str:
    return f"project {project.name}".lower()


def stall(play: BanePlay, hero: Hero, project: Project) -> None:
    pausing.work_stops(
        play, hero, pause_key(project), f"got stuck on {project.name}", "no roll can pass, so `revise` it"
    )


def _mar(play: BanePlay, hero: Hero, project: Project, failure: kinds.Failure, grade: str) -> list[str]:
    """Leave what a failure leaves, on the project and on any thing that it works on, and word each change."""
    changes = []
    if flaw := failure.flaw:
        if flaw not in project.flaws:
            project.flaws.append(flaw)
        if project.mends:
            gear.alter(play, hero, project)
    if failure.ruins and project.progress:
        changes.append(f"progress {project.progress} → 0")
        project.progress = project.finer = 0
    if project.kind in kinds.REPAIR_KINDS:
        item, broken = gear.worked_on(play, project), failure.ruins
        if item and item.maximum:
            whole = item.durability > 0
            changes.append(gear.botched(play, item, grade))
            broken = broken or (whole and not item.durability)
        if broken and (item := gear.alter(play, hero, project)):
            item.is_wrecked = True
            for job in gear.jobs_on(play, item):
                if raise_to_near_destruction(job) and job is project:
                    changes.append(f"and the job is now a near destruction, DC {factors.dc(project)}")
    return changes


def raise_to_near_destruction(job: Project) -> bool:
    """True if it was a repair that asked less."""
    wreck = kinds.NEAR_DESTRUCTION
    if job.kind not in ("field-repair", "proper-repair") or (job.listed or 0) >= wreck.dc:
        return False
    job.kind, job.listed, job.name = wreck.kind, wreck.dc, f"{job.mends} ({kinds.KINDS[wreck.kind].title})"
    return True


class Excellent(AboutProject, OwedChoice):
    kind = "excellent"
    stakes = "Choose what it brings."

    def question(self, play: BanePlay) -> Question:
        hero, project = self.work(play)
        return Question(
            f"What does {hero.name}'s excellent work on {project.name} give?",
            choices=list(_REWARDS.items()),
            note=f"rule {EXCELLENT_RESULT.name} settles it for good.",
            public="Excellent work",
        )

    def foregone(self, play: BanePlay) -> str | None:
        ruled = play.setting(EXCELLENT_RESULT)
        return None if ruled == "ask" else ruled

    def resolve(self, play: BanePlay, word: str) -> None:
        hero, project = self.work(play)
        if word == "quality":
            project.finer += 1
            play.say(f"{hero.name}, {project.name}: bonus quality +{project.finer}", hero, "good")
        else:
            _succeed(play, hero, project, f"{hero.name}, {project.name}: time saved")


def finish(play: BanePlay, hero: Hero, project: Project) -> None:
    hero.projects.remove(project)
    result = ", ".join([project.name, *gear.made(play, hero, project), *project.flaws])
    hero.works_finished += 1
    flaws = f" ({', '.join(project.flaws)})" if project.flaws else ""
    again = kinds.KINDS[project.kind].begun_by
    pausing.work_stops(play, hero, "finished", f"finished {project.name}{flaws}", f"`{again}` begins another")
    text = f"{hero.name} finishes {result}, after {plural(project.checks, 'check')}"
    play.log(FINISHED, hero, text, entry=project.entry, what=kinds.KINDS[project.kind].title)
