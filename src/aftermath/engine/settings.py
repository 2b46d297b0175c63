"""A campaign's settings."""

from aftermath.engine.declare.arguments import Option, command
from aftermath.engine.declare.values import TEXT
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal, naming
from aftermath.engine.text import did_you_mean


@command(
    "rule",
    "Change settings, as in rule npc-dice=ask. By itself it lists them",
    topic="Table",
    key="l r",
    others=Option("name", TEXT, "A setting"),
    aliases=("rules",),
)
def rule(play: Play, others: dict[str, str] | None = None) -> None:
    settings = play.game.settings
    for name, text in (others or {}).items():
        if name not in settings:
            raise Refusal(f"There is no rule {name}.{did_you_mean(name, settings) or ' Type rule to list them.'}")
        with naming(name):
            play.change_setting(settings[name], text)
    if not others:
        for name, setting in settings.items():
            value = play.campaign.settings.get(name, setting.default) or "(not given yet)"
            play.replies.append(f"{name}={value}  {setting.help}: {setting.reads.wanted}")
