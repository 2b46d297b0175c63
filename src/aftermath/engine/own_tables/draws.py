"""Drawing on one of the GM's own tables."""

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Arg, Given, Offer, command
from aftermath.engine.declare.values import CheckDice, Name
from aftermath.engine.declare.who import Who
from aftermath.engine.harm import marks
from aftermath.engine.own_tables import changes, reading
from aftermath.engine.own_tables.table import Drawn, DrawnMark, OwnTable
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import readable_entries
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import Happening, Tone, chronicled

DREW = chronicled("drew", "accent")
DREW_OPENLY = chronicled(
    "drew-openly",
    "accent",
    public="{who} draws on {table}: {result}",
    recap="{who} drew on {table}: {result}",
)
DRAWN_OPENLY = Happening("drawn-openly", "accent", public="{table}: {result}")


class Draw(OwedRoll):
    kind = "draw"
    stakes = "It picks a row of that table."

    table: OwnTable

    @property
    def likeness(self) -> str:
        return f"draw {self.table.name}"

    def roll(self, play: Play) -> Roll:
        name = self.table.name
        title = f"Draw on {name}" if self.who is None else f"{self.roller(play).name}, draw on {name}"
        return Roll(title, CheckDice().read(self.table.dice), public=f"draw on {name}" if self.table.public else None)

    def resolve(self, play: Play, natural: int) -> None:
        table, row = self.table, self.table.row(natural)
        text = f"{natural} on {table.name}: {row.text}"
        if self.who is None:
            if row.change:
                text += f" ({' '.join(f'{name}={value}' for name, value in row.change.items())}, applied to nobody)"
            play.log(DRAWN_OPENLY if table.public else DREW, None, text, table=table.name, result=row.text)
            return
        drawer, logged = self.roller(play), len(play.events)
        applied = changes.apply(play, drawer, row.change)
        drawer.drawn.append(Drawn(table=table.name, text=row.text, day=play.clock.day, effect=applied.effect))
        del drawer.drawn[: -limits.DRAWN]
        entry, seen = play.new_entry(), row.text if table.public else ""
        if table.scar:
            marks.give(play, drawer, DrawnMark(what=row.text, public=seen, name="" if seen else row.text, entry=entry))
        text = applied.after(f"{drawer.name} draws {text}")
        tone: Tone | None = None if applied.whole else "warn"
        play.log(DREW_OPENLY if seen else DREW, drawer, text, entry=entry, tone=tone, table=table.name, result=row.text)
        play.put_summary_first(logged)


def _offer_tables(play: Play, given: Given) -> Offer:
    return Offer(choices=[(entry.name, "") for entry in readable_entries(play.preparations, reading.TABLES).values()])


def _require_a_table(play: Play, given: Given) -> None:
    if "table" in given or not play.preparations.entries(reading.TABLES):
        reading.find(play, given.get("table", ""))


@command(
    "draw",
    "Roll on one of your own tables. With WHO, the result changes their sheet and goes in their chronicle",
    Arg("table", Name(groups=()), "Table", offer=_offer_tables),
    Arg("who", Who(), "For whom", required=False, asked=True),
    topic="Dice",
    key="}",
    guard=_require_a_table,
)
def draw(play: Play, table: str, who: list[Character] | None = None) -> None:
    found = reading.find(play, table)
    for drawer in who or ():
        play.say(f"{drawer.name} is to draw on {found.name}", drawer, "dim")
        play.owe(Draw(who=drawer.id, table=found))
    if not who:
        play.say(f"A draw on {found.name}", tone="dim")
        play.owe(Draw(table=found))
