"""A file's rests, one of which may be a night's sleep."""

from aftermath.engine.camp import nights
from aftermath.engine.declare.arguments import Arg, Command
from aftermath.engine.declare.values import Word
from aftermath.engine.state.sleep import NIGHT
from aftermath.engine.time import accounts, skips
from aftermath.engine.time.clock import DAY, HOUR, spell_length
from aftermath.engine.time.skip import Skip
from aftermath.rules.from_file.format import Book, Rest
from aftermath.rules.from_file.playing import play_effects
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, book_of, sheet

# How much of a night can be spent on watch, or up.
_AWAKE = 2 * HOUR


class Resting(Skip):
    kind = "rest"
    name: str
    # Those for whom it can count, as it began. A night is counted by each sleeper instead.
    takers: list[int] = []

    def is_journey(self, play: FilePlay) -> bool:
        return self.is_long(play)

    def fire(self, play: FilePlay) -> None:
        for taker in play.cast.here:
            if taker.id in self.takers and self.name in book_of(play).rests:
                _reward(play, taker, self.name)

    def describe(self, play: FilePlay) -> str:
        return f"Resting until {play.clock.when(self.last_minute(play))}"


def command(book: Book) -> Command:
    kinds = Word(
        {name: ". ".join(filter(None, (spell_length(each.lasts), each.help))) for name, each in book.rests.items()}
    )
    return Command(
        "rest",
        "Everyone here rests",
        (Arg("kind", kinds, "Which rest", required=len(book.rests) > 1),),
        _rest,
        "Time",
        key="t r",
        label="rest",
        use="time",
        guard=lambda play, _: skips.require_free_time(play, "rest"),
    )


def _rest(play: FilePlay, kind: str = "") -> None:
    name = kind or next(iter(book_of(play).rests))
    rest = book_of(play).rests[name]
    takers = [each for each in play.cast.here if _can_count(play, each, rest)]
    skip = Resting(due=play.clock.now + rest.lasts, name=name, sleeps=rest.night or rest.lasts >= NIGHT)
    skip.takers = [] if rest.night else [each.id for each in takers]
    skips.start(play, skip, "rest", inside=rest.lasts < DAY)
    play.say(f"Resting {spell_length(rest.lasts)}: {_title(name, rest)}", tone="dim")
    for each in play.cast.here:
        why = _too_soon(play, each, name, rest.lasts) if each in takers else "is in no state for it"
        if why and not each.npc:
            play.cautions.append(f"This rest will not count for {each.name}, who {why}.")
    if rest.night:
        nights.lie_down(play, rest.lasts)
        for each in play.cast.here:
            each.night_counts = each.night_counts or each in takers


def _title(name: str, rest: Rest) -> str:
    return rest.label or f"{name} rest"


def _can_count(play: FilePlay, character: FileCharacter, rest: Rest) -> bool:
    return not rest.when or bool(rest.when(sheet(play, character)))


def _too_soon(play: FilePlay, character: FileCharacter, name: str, ahead: int = 0) -> str:
    once_in, last = book_of(play).rests[name].once_in, character.rested.get(name)
    is_too_soon = last is not None and play.clock.now + ahead - last < once_in
    return f"has had one within {spell_length(once_in)}" if is_too_soon else ""


def _reward(play: FilePlay, character: FileCharacter, name: str) -> None:
    rest = book_of(play).rests[name]
    if why := _too_soon(play, character, name):
        _miss(play, character, rest, name, why)
        return
    if rest.once_in:
        character.rested[name] = play.clock.now
    play_effects(play, character, rest.do, f"rests.{name}", f"{character.name}, {_title(name, rest)}")


def _miss(play: FilePlay, character: FileCharacter, rest: Rest, name: str, why: str) -> None:
    if not (character.npc or play.rules.pool.is_full(character)):
        play.say(f"{character.name} gains nothing from the {_title(name, rest)}: {why}", character, "dim")
        accounts.miss(play, character, why)


def night_of(book: Book) -> str:
    return next((name for name, rest in book.rests.items() if rest.night), "")


def note_bedtime(play: FilePlay, sleeper: FileCharacter) -> None:
    """Whether a night can count is judged as it begins."""
    began = sleeper.sleep.began if sleeper.sleep else None
    if began != sleeper.night:
        name = night_of(book_of(play))
        sleeper.night = began
        sleeper.night_counts = bool(sleeper.sleep and name) and _can_count(play, sleeper, book_of(play).rests[name])


def wake(play: FilePlay, sleeper: FileCharacter) -> None:
    sleep, name = sleeper.sleep, night_of(book_of(play))
    if sleep is None or play.clock.now < sleep.ends:
        return
    note_bedtime(play, sleeper)
    rest, counts, sleeper.night_counts = book_of(play).rests[name], sleeper.night_counts, False
    length = min(rest.lasts, NIGHT)
    if not counts:
        _miss(play, sleeper, rest, name, "in no state for it")
    elif sleep.ends - sleep.began < length or sleep.slept(play.clock.now) < max(1, length - _AWAKE):
        _miss(play, sleeper, rest, name, "too little sleep")
    else:
        _reward(play, sleeper, name)
