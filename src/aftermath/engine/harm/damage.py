"""What every game's damage has in common: its two commands' shape, a cause, and losses that last."""

from collections.abc import Callable
from dataclasses import replace

from aftermath.engine.declare.arguments import EACH, Arg, Command, Option, Setting, command
from aftermath.engine.declare.values import TEXT, Number, Word
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character

CAUSE = Arg("cause", TEXT, "Cause", required=False)
ASKED_CAUSE = replace(CAUSE, asked=True)
# A rule set that calls `dies_at_zero` lists this among its `settings`.
NPC_AT_ZERO = Setting(
    "npc-at-zero",
    Word({"rules": "the same rules as the party", "dead": "dead at once"}),
    "rules",
    "What happens to an NPC who is brought to 0",
    optional=True,
)

Declare = Callable[[Callable[..., None]], Command]


def hit_command(help: str, amount: str, *options: Option, who: Arg = EACH) -> Declare:
    """`hit WHO AMOUNT [CAUSE]`, on the key that it has in every game. `amount` is what its prompt asks for."""
    args = who, Arg("amount", Number(), amount), CAUSE, *options
    return command("hit", help, *args, topic="Fight", use="blow", key="d", label="damage", aliases=("damage",))


def attack_command(hit: Command) -> Command:
    """For a game whose `hit` has options."""
    args = tuple(ASKED_CAUSE if arg is CAUSE else arg for arg in hit.args)
    help = "The same as hit, with a prompt that asks for the cause and offers the options"
    return replace(hit, name="attack", help=help, args=args, key="a", label="attack", menu=True, aliases=())


def heal_command(help: str, amount: str, *options: Option) -> Declare:
    args = EACH, Arg("amount", Number(), amount), *options
    return command("heal", help, *args, topic="Fight", use="blow", key="h", label="heal")


def heal(play: Play, patient: Character, amount: int) -> None:
    """By the game's own `heal`, with all that follows."""
    own = play.game.command("heal")
    if own is None or own.run is None:
        play.say(f"{patient.name} heals: {play.rules.pool.shift(patient, amount)}", patient, "good")
    else:
        own.run(play, who=[patient], amount=amount)


def dies_at_zero(play: Play, victim: Character) -> bool:
    return victim.npc and play.setting(NPC_AT_ZERO) == "dead"


def lower_score(name: str, score: int, loss: int) -> tuple[int, str]:
    """A score after a loss for good, and the words for it. It stops at 0, which is called out."""
    after = max(0, score - loss)
    alert = "" if after else " (NONE LEFT)"
    return after, f"{name} {score} → {after}{alert}"
