"""Calling for a draw: once, or again and again as time passes."""

from math import gcd

from aftermath.engine.calendars.destinations import TimeOfDay
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import DURATION, SIGNED, Either, pick
from aftermath.engine.declare.who import Who
from aftermath.engine.own_tables import reading, rolls
from aftermath.engine.own_tables.draws import Draw
from aftermath.engine.own_tables.table import OwnTable
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import key_of, readable_entries
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed
from aftermath.engine.time.clock import DAY, spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.timers import Timer

_MOST_REGULAR = 20


class RegularDraw(Timer):
    kind = "regular-draw"
    is_secret = True
    # With alarms, after all else that falls in its minute.
    rank = 95

    table: OwnTable
    every: int
    # The time of day that it keeps to, if the clock is corrected.
    at: int | None
    plus: int
    drawers: list[int]

    def fire(self, play: Play, owner: None) -> None:
        if play.is_forecast:
            return
        due = play.clock.now + self.every
        if self.at is not None:
            period = gcd(self.every, DAY)
            due += (self.at - play.clock.time_of_day + period // 2) % period - period // 2
        play.campaign.timers.append(self.model_copy(update={"due": due}))
        for id in [id for id in self.drawers if play[id].in_play] if self.drawers else [None]:
            item = Draw(who=id, table=self.table, plus=self.plus)
            item.thrown(play, play.throw_for(item, item.dice(play)))

    def describe(self, play: Play, owner: None) -> str:
        return f"draw on {self.table.name}"


def _regular(play: Play) -> dict[str, RegularDraw]:
    return {key_of(timer.table.name): timer for timer in play.campaign.timers if isinstance(timer, RegularDraw)}


def _offer_tables(play: Play, given: Given) -> Offer:
    tables = {
        key: (each.name, each.values.get("title", ""))
        for key, each in readable_entries(play.preparations, reading.TABLES).items()
    }
    tables |= {key: (each.table.name, f"every {spell_length(each.every)}") for key, each in _regular(play).items()}
    return Offer(choices=list(tables.values()))


def _offer_drawer(play: Play, given: Given) -> Offer:
    table = reading.find(play, given["table"])
    return Offer(for_selected=table.scar or any(row.change for row in table.rows))


def _offer_plus(play: Play, given: Given) -> Offer | None:
    """Only for a table with a row that its dice alone can't reach."""
    table = reading.find(play, given["table"])
    shown = set(rolls.DiceOfATable().read(table.dice).totals)
    return Offer() if any(shown.isdisjoint(row.rolls) for row in table.rows) else None


def _offer_time(play: Play, given: Given) -> Offer | None:
    return None if given["every"] == "no" else Offer("02:00" if given["every"].minutes % DAY == 0 else "")


def _require_a_table(play: Play, given: Given) -> None:
    if not (_regular(play) or play.preparations.entries(reading.TABLES)):
        reading.find(play, "")


_TABLE = Arg("table", reading.NAME, "Table", offer=_offer_tables)
_EVERY = Either(DURATION, ("no",))


def _draw(
    play: Play,
    table: str,
    who: list[Character] | None = None,
    plus: int = 0,
    every: Length | str | None = None,
    at: int | None = None,
) -> None:
    if isinstance(every, str):
        _stop(play, table)
        return
    found = reading.find(play, table)
    if every or at is not None:
        _draw_regularly(play, found, every.minutes if every else DAY, at, who or [], plus)
        return
    for drawer in who or ():
        play.say(f"{drawer.name} is to draw on {found.name}", drawer, "dim")
        play.owe(Draw(who=drawer.id, table=found, plus=plus))
    if not who:
        play.say(f"A draw on {found.name}", tone="dim")
        play.owe(Draw(table=found, plus=plus))


draw = command(
    "draw",
    "Roll on one of your own tables. With WHO, the result changes their sheet and goes in their chronicle",
    _TABLE,
    Arg("who", Who(), "For whom", required=False, asked=True, offer=_offer_drawer),
    Option("plus", SIGNED, "Modifier", asked=True, offer=_offer_plus),
    Option("every", _EVERY, "The tracker draws this often as time passes, or no"),
    Option("at", TimeOfDay(), "The time of day of the first such draw"),
    topic="Dice",
    key="f t",
    guard=_require_a_table,
)(_draw)
# The same, with prompts that ask how often.
draw_every = command(
    "draw-every",
    "Have the tracker draw on a table as time passes: each night of a journey, say",
    _TABLE,
    Arg("every", _EVERY, "How often", default="1d", hint="Type a duration such as 1d or 4h, or no to stop."),
    Option("at", TimeOfDay(), "At what time of day", asked=True, offer=_offer_time),
    topic="Time",
    key="t n",
    guard=_require_a_table,
)(_draw)


def _stop(play: Play, table: str) -> None:
    regular = _regular(play)
    stopped = regular.get(pick(key_of(table), list(regular)) or key_of(reading.find(play, table).name))
    if stopped is None:
        raise Refusal(f"{table} is not being drawn as time passes.")
    play.campaign.timers.remove(stopped)
    play.say(f"{stopped.table.name} is no longer drawn as time passes")


def _draw_regularly(play: Play, table: OwnTable, every: int, at: int | None, who: list[Character], plus: int) -> None:
    regular, clock = _regular(play), play.clock
    if old := regular.get(key_of(table.name)):
        play.campaign.timers.remove(old)
        play.cautions.append(f"This takes the place of the draw on {table.name} that was set before.")
    elif len(regular) >= _MOST_REGULAR:
        raise Refusal(f"That is past the limit of {_MOST_REGULAR} tables drawn as time passes.", "Stop one first.")
    wait = every if at is None else (at - clock.time_of_day) % DAY or DAY
    drawers = [each.id for each in who]
    timer = RegularDraw(due=clock.now + wait, table=table, every=every, at=at, plus=plus, drawers=drawers)
    play.campaign.timers.append(timer)
    whom = f" for {listed(each.name for each in who)}" if who else ""
    play.say(f"{table.name} is drawn{whom} every {spell_length(every)}, from {clock.when(timer.due)}")
