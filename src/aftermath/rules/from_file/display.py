"""A file's game on the screens and in the JSON status."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.declare.cards import CardLine, Reader, card_line
from aftermath.engine.declare.display import Display, Measure
from aftermath.engine.declare.pieces import Gauge, Piece, Span
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import percent, sentence, shortened
from aftermath.rules.from_file import odds
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.format import Book, State
from aftermath.rules.from_file.owed import Asked, faces
from aftermath.rules.from_file.rolls import attempt
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, Sheet, held_states, sheet, sheet_of
from aftermath.rules.from_file.typed import as_typed

_WIDEST = 16


class FileDisplay(Display[FileCharacter]):
    upcoming_title = "In the next round"

    def __init__(self, book: Book) -> None:
        self.book = book
        self._entries = {**book.pools, **{name: field for name, field in book.fields.items() if not field.internal}}
        self._columns = [name for name, entry in self._entries.items() if entry.column or name == book.main]
        self.columns = tuple(self._entries[name].title(name) for name in self._columns)

    def cells(self, play: FilePlay, character: FileCharacter) -> Sequence[Piece]:
        values = sheet(play, character)
        return [self._cell(values, name) for name in self._columns]

    def _cell(self, values: Sheet, name: str) -> Piece:
        value = values.shown(name)
        if name not in self.book.pools:
            is_shown = value or self.book.fields[name].track
            return Span(
                shortened(self._spelled(values, name), _WIDEST) if is_shown else "-", "plain" if value else "dim"
            )
        level, maximum = int(str(value)), int(str(values.shown(f"max_{name}")))
        if name == self.book.main:
            return Gauge(level, maximum, "danger" if level == 0 else "warn" if 2 * level <= maximum else "good")
        return Span(f"{level}/{maximum}", "warn" if level < maximum else "plain") if maximum else Span("-", "dim")

    def _spelled(self, values: Sheet, name: str) -> str:
        if name in self.book.pools:
            return f"{values.shown(name)}/{values.shown(f'max_{name}')}"
        field, typed = self.book.fields[name], as_typed(values.shown(name))
        return f"{typed}/{field.most}" if field.track else typed.replace(",", ", ") if field.choices else typed

    def _labelled(self, values: Sheet, public: bool = False) -> Iterator[tuple[str, State]]:
        for name, state in values.states.items():
            label = values.worded(state.label, public) if state.label else name.replace("_", " ")
            if label and (state.public or not public):
                yield label, state

    def states(self, play: FilePlay, character: FileCharacter) -> list[Span]:
        spans = [Span(label, state.tone) for label, state in self._labelled(sheet(play, character))]
        if chance := death_chance(play, character):
            spans.insert(1, Span(f"{percent(chance)} to die", "danger"))
        return spans

    def public_states(self, play: FilePlay, character: FileCharacter) -> list[Span]:
        return [Span(label, state.tone) for label, state in self._labelled(sheet(play, character), public=True)]

    def upcoming(self, play: FilePlay, character: FileCharacter) -> list[Span]:
        values = sheet(play, character)
        return [Span(label, "warn") for label, _ in _coming(values)] if values.held else []

    def needs(self, play: FilePlay, character: FileCharacter) -> Span | None:
        values = sheet(play, character)
        for state in values.states.values():
            if state.needs:
                return Span(values.worded(state.needs), state.tone)
        low = [pool.title(name) for name, pool in self.book.pools.items() if _is_low(values, name)]
        return Span(f"{'rest, for' if self.book.rests else 'to regain'} {', '.join(low)}") if low else None

    def card(self, play: FilePlay, character: FileCharacter) -> Iterator[CardLine]:
        values = sheet(play, character)
        for name, state in values.states.items():
            heading, reader = sentence(name.replace("_", " ")), _reader(state.public)
            if state.holds and (chance := death_chance(play, character)):
                # The odds hang on every roll to come, so they are a secret if one of those is.
                is_public = state.public and all(self.book.asked[ask.name].public for _, ask in _coming(values))
                yield card_line(heading, f"Unaided, {percent(chance)} to die.", "danger", _reader(is_public))
            if state.reminder:
                yield card_line(heading, values.worded(state.reminder, state.public), state.tone, reader)
        for label, ask in _coming(values):
            with suppress(Refusal):
                if ask.name in self.book.rolls and (told := faces(rolled := attempt(values, ask))):
                    yield card_line(
                        f"The next {label}", f"{rolled.working}. {told}", reader=_reader(rolled.roll.public)
                    )
        listed = [name for name in self._entries if name not in self._columns and name not in self.book.states]
        given = [name for name in listed if values.shown(f"max_{name}" if name in self.book.pools else name)]
        if given:
            parts = (f"{self._entries[name].title(name)} {self._spelled(values, name)}" for name in given)
            yield card_line("Sheet", " · ".join(parts))

    def measures(self, character: FileCharacter) -> list[Measure]:
        values = sheet_of(self.book, character)
        pools = [
            Measure(pool.title(name), self._spelled(values, name), not _is_low(values, name))
            for name, pool in self.book.pools.items()
        ]
        ailing = [name for name, state in values.states.items() if state.is_ailment]
        levels = [name for name, field in self.book.fields.items() if field.temporary and field.kind == "number"]
        return [
            *pools,
            *(
                Measure(self.book.fields[name].title(name), str(values.shown(name)))
                for name in levels
                if values.shown(name)
            ),
            *(Measure(sentence(name.replace("_", " ")), "") for name in ailing if name not in levels),
        ]

    def status(self, play: FilePlay, character: FileCharacter) -> dict[str, object]:
        values, book = sheet(play, character), self.book
        names = [each for name in book.pools for each in (name, f"max_{name}")]
        names += [*(name for name, field in book.stored.items() if not field.internal), *book.derived]
        names += [name for name, state in book.states.items() if state.is_shown]
        down = (name for name, state in values.states.items() if state.down and not character.death)
        chance = death_chance(play, character)
        return {name: list(value) if isinstance(value := values.shown(name), tuple) else value for name in names} | {
            "state": next(down, None),
            "death_chance": None if chance is None else float(chance),
        }

    def looks(self, character: FileCharacter) -> str:
        seen = {name: state for name, state in held_states(self.book, character.held).items() if state.public}
        worst = [name for name, state in seen.items() if state.down or state.unable]
        level, maximum = character.values.get(self.book.main), character.maxima.get(self.book.main, 0)
        if isinstance(level, int) and level < maximum:
            worst.append("badly hurt" if 2 * level <= maximum else "hurt")
        worst += [name for name, state in seen.items() if state.is_ailment]
        return worst[0].replace("_", " ") if worst else "unhurt"


def _reader(is_public: bool) -> Reader:
    return "owner" if is_public else "gm"


def _is_low(values: Sheet, pool: str) -> bool:
    return values.shown(pool) != values.shown(f"max_{pool}")


def _coming(values: Sheet) -> list[tuple[str, Ask]]:
    """What the round's end and their next turn will owe, each with its label."""
    run, on = Run(values), values.book.on
    try:
        run.play([*on.round_end, *on.turn_start] if on else ())
        asked = values.book.asked
        return [(Run(values, ask.given).label(asked[ask.name].label, ask.name, public=True), ask) for ask in run.asks]
    except Refusal:
        return []


def death_chance(play: FilePlay, character: FileCharacter) -> Fraction | None:
    """None where a condition of the GM's own hurts or heals them by the round, since the odds would leave that out."""
    if not (character.in_play and play.rules.holds(character)) or damage_to_come.by_the_round(play, character):
        return None
    owed = tuple(item.ask(play) for item in play.owed(Asked, character) if item.about is None)
    has_started = not play.campaign.turns or character.id in play.campaign.turn_starts
    return odds.death_chance(odds.Moment(sheet(play, character), owed, has_started))
