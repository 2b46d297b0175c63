"""How each character camps, and supplies that run out."""

from collections import Counter

from aftermath.engine import limits
from aftermath.engine.camp.options import NONE, PLENTY, CampOption, More, Supply
from aftermath.engine.declare.arguments import Given
from aftermath.engine.declare.values import spell
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import DETAIL, RAN_OUT
from aftermath.engine.text import quote
from aftermath.engine.time import accounts, pauses
from aftermath.engine.time.clock import DAY, WEEK, spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Timer
from aftermath.engine.triggers import CAMPS


class RunsOut(Timer):
    kind = "runs-out"
    is_public = True
    # After a night that ends in the same minute, which it has fed.
    rank = 80
    is_inherited = True

    supply: str

    def fire(self, play: Play, owner: Character) -> None:
        happening = DETAIL if owner.npc else RAN_OUT
        play.log(happening, owner, f"{owner.name}'s {self.supply} runs out", tone="warn", supply=self.supply)
        _go_without(play, owner, self.supply)
        if not play.rules.misses(owner, self.supply):
            return
        accounts.note(play, owner, f"{self.supply} ran out on {play.clock.date(play.clock.day)}")
        if not owner.npc:
            play.pause(f"{{who}} ran out of {self.supply}: `camp` gives them more.", owner, key=self.supply)

    def describe(self, play: Play, owner: Character) -> str:
        return f"{self.supply} runs out"

    @property
    def sign(self) -> Sign:
        return Sign(self.supply[0].upper(), f"{self.supply} ends", "warn")


class WeekWithout(Timer):
    """Tells the GM, once, what the game leaves to them."""

    kind = "week-without"

    supply: str

    def fire(self, play: Play, owner: Character) -> None:
        advice = _advice(play, self.supply).replace("{who}", quote(owner.name))
        if self.supply in owner.lacking and not owner.npc:
            play.say(f"{owner.name} has gone a week without {self.supply}. {advice}", owner, "warn")
            accounts.note(play, owner, f"a week without {self.supply} on {play.clock.date(play.clock.day)}. {advice}")


def _advice(play: Play, supply: str) -> str:
    return next((each.after_a_week for each in play.rules.camp if isinstance(each, Supply) and each.name == supply), "")


def follow(play: Play, newcomer: Character, predecessor: Character | None, but: Given) -> None:
    """They take up what stands for most of the party here, `but` for whatever their own sheet gives.

    A successor takes up the camp that was left here, though not a stock that the party has since eaten or renewed.
    """
    party = [] if newcomer.npc else [each for each in play.cast.here if not each.npc and each is not newcomer]
    camp, stocks = _most_have([each.camp for each in party]), _most_have([_stocks(play, each) for each in party])
    if predecessor and not predecessor.place:
        is_stale = predecessor.away_since < play.clock.now
        camp, stocks = predecessor.camp, _stocks(play, predecessor) | (stocks if is_stale else {})
    # A supply can have both a quality and a stock, so those are given one after the other.
    layers = [camp, stocks]
    for layer in filter(None, layers):
        options = [each for each in play.rules.camp if each.name in layer and each.name not in but]
        given = {each.keyword: each.reads.read(layer[each.name]) for each in options}
        change(play, newcomer, given)
        CAMPS.comes(play, [newcomer], given)
    if any(layers):
        play.say(f"In camp, {newcomer.name}: {described(play, newcomer)}", newcomer, "dim")


def _most_have(camps: list[dict[str, str]]) -> dict[str, str]:
    counts = Counter(pair for camp in camps for pair in camp.items())
    names = Counter(name for name, _ in counts.elements())
    return {name: value for (name, value), _ in reversed(counts.most_common()) if 2 * names[name] > len(camps)}


def runs_out(character: Character, supply: str) -> int | None:
    """The minute at which it does, if they have only so much."""
    return next((timer.due for timer in character.timers_of(RunsOut) if timer.supply == supply), None)


def change(play: Play, character: Character, given: Given) -> None:
    options = [option for option in play.rules.camp if option.keyword in given]
    if given.get("clear"):
        for option in play.rules.camp:
            drop(play, character, option.name)
    for option in options:
        for name in option.displaces if given[option.keyword] is not False else ():
            drop(play, character, name)
    for option in options:
        _set(play, character, option, given[option.keyword])


def drop(play: Play, character: Character, name: str) -> None:
    character.camp.pop(name, None)
    if name in character.lacking or runs_out(character, name) is not None:
        _stock(play, character, name, None)


def _set(play: Play, character: Character, option: CampOption, value: object) -> None:
    name = option.name
    if isinstance(value, More):
        _add(play, character, name, value.minutes)
    elif isinstance(option, Supply) and isinstance(value, Length):
        _stock(play, character, name, value.minutes)
    elif isinstance(option, Supply) and value == PLENTY:
        _stock(play, character, name, None)
    elif isinstance(option, Supply) and value == NONE:
        _go_without(play, character, name)
    elif value is False or value == "no" or not option.kept:
        character.camp.pop(name, None)
    else:
        character.camp[name] = spell_length(value.minutes) if isinstance(value, Length) else spell(value)


def _add(play: Play, character: Character, supply: str, minutes: int) -> None:
    ends = play.clock.now if supply in character.lacking else runs_out(character, supply)
    if ends is None:
        play.cautions.append(f"{character.name} has plenty of {supply}. To count it, leave off the +.")
    else:
        _stock(play, character, supply, min(ends + minutes - play.clock.now, limits.SKIP_DAYS * DAY))


def _stock(play: Play, character: Character, supply: str, minutes: int | None) -> None:
    character.drop_timers(RunsOut, supply=supply)
    character.drop_timers(WeekWithout, supply=supply)
    if minutes:
        character.timers.append(RunsOut(due=play.clock.now + minutes, supply=supply))
    character.lacking = [each for each in character.lacking if each != supply]
    pauses.decided(play, character, supply)


def _go_without(play: Play, character: Character, supply: str) -> None:
    character.drop_timers(RunsOut, supply=supply)
    if supply not in character.lacking:
        character.lacking.append(supply)
        if _advice(play, supply):
            character.timers.append(WeekWithout(due=play.clock.now + WEEK, supply=supply))


def typed(play: Play, character: Character) -> dict[str, str]:
    """All that stands for them, by name. A supply is given as what is left of it."""
    return character.camp | _stocks(play, character)


def _stocks(play: Play, character: Character) -> dict[str, str]:
    # The timers of someone out of play stand still.
    now = character.away_since if not character.in_play else play.clock.now
    left = {timer.supply: spell_length(max(1, timer.due - now)) for timer in character.timers_of(RunsOut)}
    return left | dict.fromkeys(character.lacking, NONE)


def described(play: Play, character: Character) -> str:
    standing = [*words(play, character), *(f"no {supply}" for supply in character.lacking)]
    return ", ".join(standing) or "nothing lacking, and nothing else set"


def words(play: Play, character: Character, but: str = "") -> list[str]:
    """For their row: `watch`, `food 6d`. What they lack is not among them."""
    shown = []
    for option in play.rules.camp if character.camp else ():
        if option.name not in (but, *character.lacking) and (value := character.camp.get(option.name)):
            label = option.shown or option.name
            shown.append(label if value == "yes" else f"{label} {value}")
    for timer in character.timers_of(RunsOut):
        left = timer.due - play.clock.now
        shown.append(f"{timer.supply} {spell_length(round(left / DAY) * DAY if left > DAY else left)}")
    return shown
