"""A file's rests, one of which may be a night's sleep."""

from aftermath.engine.camp import nights
from aftermath.engine.declare.arguments import Arg, Command
from aftermath.engine.declare.values import Word
from aftermath.engine.state.sleep import NIGHT, Sleep
from aftermath.engine.time import accounts, skips
from aftermath.engine.time.clock import DAY, HOUR, spell_length
from aftermath.engine.time.skip import Skip
from aftermath.rules.from_file.expressions import holds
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
            if taker.id in self.takers and (rest := book_of(play).rests.get(self.name)):
                _reward(play, taker, rest)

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
    takers = [each for each in play.cast.here if holds(rest.when, sheet(play, each))]
    skip = Resting(due=play.clock.now + rest.lasts, name=name, sleeps=rest.night or rest.lasts >= NIGHT)
    skip.takers = [] if rest.night else [each.id for each in takers]
    skips.start(play, skip, "rest", inside=rest.lasts < DAY)
    play.say(f"Resting {spell_length(rest.lasts)}: {rest.title}", tone="dim")
    for each in play.cast.here:
        why = _too_soon(play, each, rest, rest.lasts) if each in takers else "is in no state for it"
        if why and not each.npc:
            play.cautions.append(f"This rest will not count for {each.name}, who {why}.")
    if rest.night:
        nights.lie_down(play, rest.lasts)
        for each in play.cast.here:
            each.night_counts = each.night_counts or each in takers


def _too_soon(play: FilePlay, character: FileCharacter, rest: Rest, ahead: int = 0) -> str:
    last = character.rested.get(rest.name)
    is_too_soon = last is not None and play.clock.now + ahead - last < rest.once_in
    return f"has had one within {spell_length(rest.once_in)}" if is_too_soon else ""


def _reward(play: FilePlay, character: FileCharacter, rest: Rest, why_not: str = "") -> None:
    if not (why_not := why_not or _too_soon(play, character, rest)):
        character.rested |= {rest.name: play.clock.now} if rest.once_in else {}
        play_effects(play, character, rest.do, f"{character.name}, {rest.title}")
    elif not character.npc and sheet(play, character).is_ailing:
        play.say(f"{character.name} gains nothing from the {rest.title}: {why_not}", character, "dim")
        accounts.miss(play, character, why_not)


def note_bedtime(play: FilePlay, sleeper: FileCharacter) -> None:
    """Whether a night can count is judged as it begins."""
    began, night = sleeper.sleep.began if sleeper.sleep else None, book_of(play).night
    if began != sleeper.night:
        sleeper.night = began
        sleeper.night_counts = bool(sleeper.sleep and night and holds(night.when, sheet(play, sleeper)))


def is_too_short(sleep: Sleep, night: Rest) -> bool:
    length = min(night.lasts, NIGHT)
    return sleep.ends - sleep.began < length or sleep.slept(sleep.ends) < max(1, length - _AWAKE)


def wake(play: FilePlay, sleeper: FileCharacter) -> None:
    sleep, night = sleeper.sleep, book_of(play).night
    if sleep and night and play.clock.now >= sleep.ends:
        note_bedtime(play, sleeper)
        counts, sleeper.night_counts = sleeper.night_counts, False
        why_not = "too long on watch" if sleep.watch else "too little sleep"
        _reward(play, sleeper, night, why_not * is_too_short(sleep, night) if counts else "in no state for it")
