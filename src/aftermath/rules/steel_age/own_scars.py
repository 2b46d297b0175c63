"""A house rule: one of the GM's own tables in place of the book's Scars table."""

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import CheckDice, Name
from aftermath.engine.harm import marks
from aftermath.engine.own_tables import changes, reading
from aftermath.engine.own_tables.table import OwnTable
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.events import Happening
from aftermath.engine.text import slug
from aftermath.rules.steel_age.sheet import Fighter, Scar, SteelPlay

OTHER = "other"
SCARRED = Happening(
    "scarred",
    "danger",
    chronicle=True,
    public="{who} bears a new scar: {scar}",
    recap="{who} took a scar ({scar})",
    several="took {count} scars ({which})",
)


class ScarsTable(Shared):
    """The table as it was last read, so that a lost or broken file never stops a Scars Test."""

    kind = "scars-table"

    table: OwnTable | None = None


def _find(play: SteelPlay, name: str) -> OwnTable:
    return reading.find(play, name).model_copy(update={"scar": True})


def _choose(play: SteelPlay, name: str) -> None:
    play.shared(ScarsTable).table = None if slug(name) in ("book", "none") else _find(play, name)


SCARS_TABLE = Setting(
    "scars-table", Name(groups=()), "book", "Your own table to roll on after a failed Scars Test", chosen=_choose
)


def chosen(play: SteelPlay) -> OwnTable | None:
    kept = play.peek(ScarsTable)
    if kept.table:
        try:
            kept.table = _find(play, kept.table.name)
        except Refusal as refusal:
            play.replies.append(f"{kept.table.name} is used as it was last read. {refusal}")
    return kept.table


def in_own_words(text: str, entry: int | None, is_public: bool = False) -> Scar:
    public, name = (text, "") if is_public else ("a lasting mark", text)
    return Scar(row=OTHER, what=text, public=public, name=name, entry=entry)


class OwnScarRoll(OwedRoll):
    kind = "own-scar"
    shown_as = "scar"
    stakes = "It decides which scar you bear."

    entry: int
    table: OwnTable

    def roll(self, play: SteelPlay) -> Roll:
        title = f"{self.roller(play).name}, Scars table ({self.table.name})"
        return Roll(title, CheckDice().read(self.table.dice), public="Scars table")

    def resolve(self, play: SteelPlay, natural: int) -> None:
        fighter, row, logged = self.roller(play), self.table.row(natural), len(play.events)
        applied = changes.apply(play, fighter, row.change)
        scar = marks.give(play, fighter, in_own_words(row.text, self.entry, self.table.public))
        scar.what, scar.moved = applied.after(row.text), applied.moved
        text = f"{fighter.name} rolls {natural} on {self.table.name}: {scar.what}"
        play.log(SCARRED, fighter, text, entry=self.entry, scar=scar.public)
        play.put_summary_first(logged)


def give_back(play: SteelPlay, fighter: Fighter, scar: Scar) -> None:
    change = changes.reversal(play, fighter, scar.moved)
    if "health" in change and not fighter.health:
        # As with the book's scars, this brings nobody back from 0.
        change["health"] = f"0/{change['health'].partition('/')[2]}"
    applied = changes.apply(play, fighter, change)
    if not applied.whole:
        play.say(f"{fighter.name}: {applied.effect}", fighter, "warn")
    for name in sorted(scar.moved.keys() - change.keys()):
        play.say(f"{fighter.name}'s {name} has changed since, and stays. It was {scar.moved[name][0]}", fighter, "warn")
