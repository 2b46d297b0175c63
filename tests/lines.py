"""Random lines for any rule set, made from its declarations alone."""

from aftermath.engine.declare.arguments import Option
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import quote
from aftermath.language.parser import read_argument
from aftermath.language.tokens import Token

SAMPLES = [
    *map(str, (0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 12, 20, 45, -1, -3, -35)),
    *("3/8", "10/10", "2r", "5m", "2h", "8h", "1d", "3d", "9d", "18:30", "2d10", "d8", "all", "none"),
    *("Ash", "Birch", "Cob", "[/]", "李", "a long story"),
]


def random_line(view, random, never=("undo", "redo")):
    """Usually a line that makes sense now, and sometimes one that will be refused."""
    if view.campaign.owed and random.random() < 0.7:
        return random_answer(view, random)
    if view.campaign.round and random.random() < 0.25:
        return random.choice(["next", "next", "next 5", "end npcs=leave"])
    # Mending the past has its own property tests.
    never = (*never, "fix", "omit", "branch")
    command = random.choice([command for name, command in view.game.commands.items() if name not in never])
    if command.name == "rule":
        setting = random.choice(list(view.game.settings.values()))
        words = [word for word, _ in setting.reads.choices] or SAMPLES
        return f"rule {setting.name}={quote(random.choice(words))}"
    required = {field.name for field in view.game.fields if field.required} if command.sheet == "new" else set()
    words, given = [command.name], {}
    for arg in command.args:
        if arg.required or arg.name in required or random.random() < (0.12 if isinstance(arg, Option) else 0.5):
            word = _argument(view, random, arg, given)
            if word is None:
                break
            words.append((arg.usage if isinstance(arg, Option) else arg.sigil) + word)
    return " ".join(words)


def random_answer(view, random):
    question = view.campaign.owed[0].question(view)
    if question.choices:
        return str(random.randint(1, len(question.choices)))
    if question.takes == "value":
        return random.choice(["1", "all", "2d10"])
    return random.choice(["roll", "roll", "roll", "pass", "fail", "keep-rolling"])


def _argument(view, random, arg, given):
    """A word that the argument accepts, which is also added to `given`."""
    try:
        offer = arg.offer(view, given) if arg.offer else None
    except Refusal:
        offer = None
    if isinstance(arg.reads, Who):
        words = [*view.cast.names("").values(), "party"]
    else:
        words = [word for word, _ in (offer.choices if offer else ()) or arg.reads.choices] or SAMPLES
    for word in random.sample(words, len(words)):
        try:
            given[arg.keyword] = read_argument(view, arg, Token(quote(word)))
        except Refusal:
            continue
        return quote(word)
    return None
