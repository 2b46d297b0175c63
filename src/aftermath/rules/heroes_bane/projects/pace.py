"""The time that a project's checks take."""

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import YES_NO
from aftermath.rules.heroes_bane.projects import kinds
from aftermath.rules.heroes_bane.sheet import BanePlay, Project

PROJECT_TIME = Setting("project-time", YES_NO, "yes", "A project's checks take time, by its scale and pace")


def check_time(play: BanePlay, project: Project) -> int:
    if not play.setting(PROJECT_TIME):
        return 0
    minutes = kinds.SCALE_MINUTES[project.scale] if project.scale else kinds.KINDS[project.kind].minutes
    return int(minutes * kinds.PACES[project.factors.get("pace", "standard")])


def interval(play: BanePlay, project: Project) -> int:
    """Minutes between its checks as time passes, and 0 if it has no schedule."""
    return check_time(play, project) if project.paced else project.every or 0
