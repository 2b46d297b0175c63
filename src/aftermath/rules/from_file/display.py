"""A file's game on the screens and in the JSON status."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.declare.cards import CardLine, Reader, card_line
from aftermath.engine.declare.display import Display, Measure
from aftermath.engine.declare.pieces import Piece, Span
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import percent, sentence, shortened
from aftermath.engine.time import forecasts
from aftermath.rules.from_file import odds
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.format import Book, State
from aftermath.rules.from_file.owed import Asked
from aftermath.rules.from_file.rolls import attempt
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, Sheet, sheet, sheet_of
from aftermath.rules.from_file.typed import as_typed

_WIDEST = 16
_NONE = Span("-", "dim")


class FileDisplay(Display[FileCharacter]):
    upcoming_title = "In the next round"

    def __init__(self, book: Book) -> None:
        self.book = book
        self._entries = {**book.pools, **{name: field for name, field in book.fields.items() if not field.internal}}
        self._columns = [name for name, entry in self._entries.items() if entry.column or name == book.main]
        self.columns = tuple(self._entries[name].title for name in self._columns)

    def cells(self, play: FilePlay, character: FileCharacter) -> Sequence[Piece]:
        values = sheet(play, character)
        gauge = play.rules.pool.gauge(character)
        return [gauge if name == self.book.main else self._cell(values, name) for name in self._columns]

    def _cell(self, values: Sheet, name: str) -> Span:
        text = shortened(self._spelled(values, name), _WIDEST)
        if name in self.book.pools:
            return Span(text, "warn" if values.is_low(name) else "plain") if values.shown(f"max_{name}") else _NONE
        if values.shown(name):
            return Span(text)
        field = self.book.fields[name]
        is_a_score = field.kind == "number" and field.default and not field.temporary
        return Span(text, "dim") if field.track or is_a_score else _NONE

    def _spelled(self, values: Sheet, name: str) -> str:
        if name in self.book.pools:
            return f"{values.shown(name)}/{values.shown(f'max_{name}')}"
        field, typed = self.book.fields[name], as_typed(values.shown(name))
        return f"{typed}/{field.most}" if field.track else typed.replace(",", ", ") if field.choices else typed

    def _labels(self, values: Sheet, public: bool) -> list[Span]:
        seen = (state for state in values.states.values() if state.public or not public)
        spans = (Span(values.worded(state.label) if state.label else state.words, state.tone) for state in seen)
        return [span for span in spans if span.text]

    def states(self, play: FilePlay, character: FileCharacter) -> list[Span]:
        spans = self._labels(sheet(play, character), public=False)
        if chance := death_chance(play, character):
            spans.insert(1, Span(f"{percent(chance)} to die", "danger"))
        return spans

    def public_states(self, play: FilePlay, character: FileCharacter) -> list[Span]:
        values = sheet(play, character)
        is_unexplained = values.is_down and not any(state.down and state.public for state in values.states.values())
        return [Span("down", "danger")] * is_unexplained + self._labels(values, public=True)

    def upcoming(self, play: FilePlay, character: FileCharacter) -> list[Span]:
        values = sheet(play, character)
        return [Span(label, "warn") for label, _ in _coming(values)] if values.held else []

    def needs(self, play: FilePlay, character: FileCharacter) -> Span | None:
        values = sheet(play, character)
        for state in sorted(values.states.values(), key=_gravity, reverse=True):
            if state.needs or state.is_ailment or state.down or state.holds:
                return Span(values.worded(state.needs) or f"to recover ({values.called(state)})", state.tone)
        if self.book.main and values.is_low(self.book.main):
            return Span("rest or healing" if self.book.rests else "healing")
        low = [pool.title for name, pool in self.book.pools.items() if values.is_low(name)]
        return Span(f"to regain {', '.join(low)}") if low else None

    def card(self, play: FilePlay, character: FileCharacter) -> Iterator[CardLine]:
        values = sheet(play, character)
        for state in values.states.values():
            heading, reader = sentence(values.called(state)), _reader(state.public)
            if state.holds and (chance := death_chance(play, character)):
                # The odds hang on every roll to come, so they are a secret if one of those is.
                is_public = state.public and all(self.book.asked[ask.name].public for _, ask in _coming(values))
                yield card_line(heading, f"Unaided, {percent(chance)} to die.", "danger", _reader(is_public))
            if state.reminder:
                yield card_line(heading, values.worded(state.reminder), state.tone, reader)
        for label, ask in _coming(values):
            with suppress(Refusal):
                if ask.name in self.book.rolls and (rolled := attempt(values, ask)).faces:
                    text = f"{rolled.working()}. {rolled.faces}"
                    yield card_line(f"The next {label}", text, reader=_reader(rolled.roll.public))
        if self.book.night and not character.npc and values.is_ailing:
            ahead = forecasts.of(play, character)
            # Once they have healed, a night that they miss is another matter.
            most = play.rules.pool.maximum(character)
            healed = [day for day, level in ahead.levels.items() if level >= most and values.is_low(self.book.main)]
            for day, why in sorted(each for each in ahead.missed.items() if not healed or each[0] <= healed[0])[:1]:
                text = f"Gains nothing from the {self.book.night.title} that ends on {play.clock.date(day)}: {why}."
                yield card_line("Rest", text, "warn", "owner")
        for mark in character.lasting_marks:
            if mark.mended:
                text, reader = f"{mark.what}, {play.clock.date(mark.mended)}", _reader(mark.seen and bool(mark.public))
                yield card_line("Mended", text, reader=reader)._replace(is_record=True)
        listed = [name for name in self._entries if name not in self._columns and name not in self.book.states]
        given = [name for name in listed if values.shown(f"max_{name}" if name in self.book.pools else name)]
        if given:
            parts = (f"{self._entries[name].title} {self._spelled(values, name)}" for name in given)
            yield card_line("Sheet", " · ".join(parts))

    def measures(self, character: FileCharacter) -> list[Measure]:
        values = sheet_of(self.book, character)
        pools = (
            Measure(pool.title, self._spelled(values, name), not values.is_low(name))
            for name, pool in self.book.pools.items()
        )
        levels = (
            Measure(field.title, str(values.shown(name)), not (field.temporary and values.shown(name)))
            for name, field in self.book.fields.items()
            if field.kind == "number" and (field.temporary or field.column) and not field.internal
        )
        ailing = (state for name, state in self.book.told_states.items() if state.is_ailment and name in values.held)
        return [*pools, *levels, *(Measure(sentence(values.called(state)), "") for state in ailing)]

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
        values, main = sheet_of(self.book, character), self.book.main
        seen = [state for state in values.states.values() if state.public]
        worst = [state.words if state.goes_by_name else "down" for state in seen if state.down or state.unable]
        worst += ["down"] * values.is_down
        for name, pool in self.book.pools.items():
            if (pool.public or name == main) and not pool.die and values.is_low(name):
                worst.append("badly hurt" if 2 * values.number(name) <= values.maxima[name] else "hurt")
        worst += [state.words if state.goes_by_name else "hurt" for state in seen if state.is_ailment]
        # With no hit points, any field may be a measure of harm.
        return worst[0] if worst else "unhurt" if main else "standing"


def _gravity(state: State) -> tuple[bool, ...]:
    return state.holds, bool(state.needs), state.down, state.tone == "danger"


def _reader(is_public: bool) -> Reader:
    return "owner" if is_public else "gm"


def _coming(values: Sheet) -> list[tuple[str, Ask]]:
    """What the round's end and their next turn will owe, each with its label."""
    run, on = Run(values), values.book.on
    try:
        run.play([*on.round_end, *on.turn_start])
        return [(run.called(ask), ask) for ask in run.asks]
    except Refusal:
        return []


def death_chance(play: FilePlay, character: FileCharacter) -> Fraction | None:
    """None where a condition of the GM's own hurts or heals them by the round, since the odds would leave that out."""
    if not (character.in_play and play.rules.holds(character)) or damage_to_come.by_the_round(play, character):
        return None
    owed = tuple(item.ask(play) for item in play.owed(Asked, character) if item.about is None)
    has_started = not play.campaign.turns or character.id in play.campaign.turn_starts
    return odds.death_chance(odds.Moment(sheet(play, character), owed, has_started))
