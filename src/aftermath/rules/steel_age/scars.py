"""The Scars Test and its table: the book's, or by a house rule one of the GM's own."""

from aftermath.engine.declare.arguments import ANY_ONE, Arg, Given, Offer, Option, Setting, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import TEXT, YES_NO, Name, Word
from aftermath.engine.harm import marks
from aftermath.engine.own_tables import changes, reading
from aftermath.engine.own_tables.draws import TableRoll
from aftermath.engine.own_tables.table import OwnTable
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedCheck, OwedRoll, Roll
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import slug
from aftermath.rules.steel_age.sheet import Fighter, Scar, SteelPlay

# By the face of the d6, from 1.
TABLE = {
    "mind": "-1 maximum Mind",
    "charm": "-1 maximum Charm",
    "toughness": "-1 maximum Toughness",
    "prowess": "-1 maximum Prowess",
    "health": "-1 current and maximum Health",
    "catastrophic": "-1 maximum Health, and another roll",
}
# The row of one that is not from the book.
OTHER = "other"
TARGET = 8
SURGEONS_WORK = Term("Surgeon's Kit", 1)

TESTED = chronicled("scars-test")
SCARRED = chronicled(
    "scarred",
    "danger",
    "{who} bears a new scar: {scar}",
    "{who} took a scar ({scar})",
    several="took {count} scars ({which})",
    leaves=Scar.kind,
)
OLD_SCAR = chronicled("old-scar", "warn")
UNSCARRED = chronicled("unscarred", "good")

_SCARS = Holdings[Fighter, Scar]("scar", lambda play, fighter: fighter.marks_of(Scar), lambda scar: scar.what)


def scars_test(fighter: Fighter, surgeons_work: bool) -> Check:
    modifier = Term("Toughness modifier", fighter.toughness_mod)
    bonuses = (modifier, SURGEONS_WORK) if surgeons_work else (modifier,)
    return Check(f"{fighter.name}, Scars Test", Dice(2, 6), (Term("target", TARGET),), bonuses, public="Scars Test")


class ScarsTest(OwedCheck):
    kind = "scars-test"
    stakes = "A pass leaves no lasting mark. On a failure you take a scar, for good."

    entry: int
    surgeons_work: bool

    def check(self, play: SteelPlay) -> Check:
        return scars_test(self.roller(play), self.surgeons_work)

    def resolve(self, play: SteelPlay, result: Result) -> None:
        fighter = self.roller(play)
        outcome = "No scar" if result.passed else "It leaves a scar"
        text = f"{fighter.name}, Scars Test: {result.working}. {outcome}"
        play.log(TESTED, fighter, text, entry=self.entry, tone="good" if result.passed else "warn")
        if result.passed:
            return
        if table := _own_table(play):
            play.owe(OwnScarRoll(who=fighter.id, entry=self.entry, table=table))
        else:
            play.owe(ScarRoll(who=fighter.id, entry=self.entry))


class ScarRoll(OwedRoll):
    kind = "scar"
    stakes = "It decides which scar you bear."

    entry: int | None

    def roll(self, play: SteelPlay) -> Roll:
        rows = ", ".join(f"{face} {kind.title()}" for face, kind in enumerate(TABLE, 1))
        return Roll(f"{self.roller(play).name}, Scars table", Dice(1, 6), note=f"{rows}.", public="Scars table")

    def resolve(self, play: SteelPlay, natural: int) -> None:
        scar = from_the_book(list(TABLE)[natural - 1], self.entry)
        _inflict(play, self.roller(play), scar, f"rolls {natural} on the Scars table")


def from_the_book(row: str, entry: int | None) -> Scar:
    what = "Catastrophic Trauma" if row == "catastrophic" else TABLE[row]
    return Scar(row=row, what=what, public=what, entry=entry)


def _inflict(play: SteelPlay, fighter: Fighter, scar: Scar, how: str, story: str = "") -> None:
    marks.give(play, fighter, scar)
    loss = _lose_health(fighter, scar) if scar.lowers == "health" else _lose_cap(fighter, scar)
    play.log(SCARRED, fighter, f"{fighter.name} {how}: {loss}", entry=scar.entry, scar=scar.public, cause=story)
    if scar.row == "toughness" and scar.current_lost:
        remind_of_modifier(play, fighter)
    if scar.row == "catastrophic":
        play.owe(ScarRoll(who=fighter.id, entry=scar.entry))


def remind_of_modifier(play: SteelPlay, fighter: Fighter) -> None:
    """The book has no table from score to modifier, so the GM keeps the two in step."""
    play.say(
        f"{fighter.name}'s Toughness changed: check the modifier, still {fighter.toughness_mod:+}", fighter, "warn"
    )


def _lose_health(fighter: Fighter, scar: Scar) -> str:
    health, maximum = fighter.health, fighter.max_health
    fighter.max_health = max(1, maximum - 1)
    if scar.row == "health" and health > 1:
        fighter.health -= 1
    fighter.health = min(fighter.health, fighter.max_health)
    scar.maximum_lost, scar.current_lost = maximum - fighter.max_health, health - fighter.health
    change = f"Health {health}/{maximum} → {fighter.health}/{fighter.max_health}"
    return f"{scar.what}, {change}" if scar.row == "catastrophic" else change


def _lose_cap(fighter: Fighter, scar: Scar) -> str:
    attribute = fighter.attributes.get(scar.row)
    if attribute is None or attribute.cap is None:
        return scar.what if scar.row == OTHER else f"{scar.what} (the cap is unknown, so the score stays)"
    before, score, cap = str(attribute), attribute.score, attribute.cap
    attribute.cap = max(1, cap - 1)
    attribute.score = min(score, attribute.cap)
    scar.maximum_lost, scar.current_lost = cap - attribute.cap, score - attribute.score
    return f"{scar.what}, {before} → {attribute}"


def _offer_story(play: SteelPlay, given: Given) -> Offer:
    return Offer(hint="Say what the scar is, as in: a lost eye.") if given["kind"] == OTHER else Offer()


@command(
    "scar",
    "Give a scar by fiat, or enter a newcomer's old one",
    ANY_ONE,
    Arg("kind", Word({**TABLE, OTHER: "in your own words, with no numbers"}), "Scar"),
    Option("old", YES_NO, "Already in the sheet's numbers", asked=True),
    Arg("story", TEXT, "How they came by it", required=False, asked=True, offer=_offer_story, names_harm=True),
    topic="Chronicle",
    use="record",
    key="y s",
    label="scar",
)
def scar(play: SteelPlay, who: Fighter, kind: str, old: bool = False, story: str = "") -> None:
    if kind == OTHER and not story:
        raise Refusal('Say what the scar is, as in scar WHO other "a lost eye".')
    entry = play.new_entry()
    given, cause = (in_own_words(story, entry), "") if kind == OTHER else (from_the_book(kind, entry), story)
    if old:
        marks.give(play, who, given, is_old=True)
        play.log(OLD_SCAR, who, f"{who.name} bears an old scar: {given.what}", entry=entry, cause=cause)
    else:
        _inflict(play, who, given, "is scarred by the GM's word", cause)


@command(
    "unscar",
    "Take back a scar, with what it cost",
    ANY_ONE,
    _SCARS.argument(Arg, "number", "Which scar", likeliest=lambda scars: scars[::-1], picks=None),
    topic="Chronicle",
    key="y x",
    requires=_SCARS.require,
)
def unscar(play: SteelPlay, who: Fighter, number: str) -> None:
    scar = _SCARS.pick(play, who, number)
    marks.erase(who, scar)
    attribute = who.attributes.get(scar.row)
    if scar.lowers == "health":
        who.max_health += scar.maximum_lost
        who.health += scar.current_lost if who.health else 0
    elif attribute and attribute.cap is not None:
        attribute.cap += scar.maximum_lost
        attribute.score += scar.current_lost
    play.log(UNSCARRED, who, f"{who.name}'s scar is taken back: {scar.what}")
    _give_back(play, who, scar)
    if scar.row == "toughness" and scar.current_lost:
        remind_of_modifier(play, who)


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


def _own_table(play: SteelPlay) -> OwnTable | None:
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


class OwnScarRoll(TableRoll):
    kind = "own-scar"
    shown_as = "scar"
    stakes = "It decides which scar you bear."

    entry: int

    def roll(self, play: SteelPlay) -> Roll:
        title = f"{self.roller(play).name}, Scars table ({self.table.name})"
        return Roll(title, self.table_dice.dice, public="Scars table")

    def resolve(self, play: SteelPlay, natural: int) -> None:
        fighter = self.roller(play)
        with self.result(play, natural) as row:
            applied = changes.apply(play, fighter, row.change, row.text)
            scar = marks.give(play, fighter, in_own_words(row.text, self.entry, self.table.public))
            scar.what, scar.moved = applied.after(row.text), applied.moved
            text = f"{fighter.name} rolls {natural} on {self.table.name}: {scar.what}"
            play.log(SCARRED, fighter, text, entry=self.entry, scar=scar.public)


def _give_back(play: SteelPlay, fighter: Fighter, scar: Scar) -> None:
    change = changes.reversal(play, fighter, scar.moved)
    if "health" in change and not fighter.health:
        # As with the book's scars, this brings nobody back from 0.
        change["health"] = f"0/{change['health'].partition('/')[2]}"
    applied = changes.apply(play, fighter, change)
    if not applied.whole:
        play.say(f"{fighter.name}: {applied.effect}", fighter, "warn")
    for name in sorted(scar.moved.keys() - change.keys()):
        play.say(f"{fighter.name}'s {name} has changed since, and stays. It was {scar.moved[name][0]}", fighter, "warn")
