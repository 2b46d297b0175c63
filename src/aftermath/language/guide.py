"""A guided prompt: asks for a command's arguments one by one, and composes its line."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from aftermath.engine.calendars.commands import until
from aftermath.engine.characters import own_fields
from aftermath.engine.characters.sheets import typed_sheet
from aftermath.engine.declare.adjustments import Adjustable, measure_of
from aftermath.engine.declare.arguments import Arg, Command, Field, Offer, Option, named
from aftermath.engine.declare.values import YES_NO, Name, Number, Text, Words, pick, spell
from aftermath.engine.declare.who import Who
from aftermath.engine.frozen import frozen
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import fold, listed, quote, slug
from aftermath.engine.time import durations
from aftermath.language.parser import (
    assign,
    compose,
    looks_numeric,
    measure_begins,
    read_argument,
    read_call,
    read_so_far,
)
from aftermath.language.tokens import Token, split

# How many of the dead or removed a prompt lists. The rest are reached by name.
_LISTED = 20
_NEAR = 0.8


@frozen
class Ask:
    """The question being asked. `arg` is None for the closing menu of options."""

    label: str
    offer: Offer
    arg: Arg | None = None


@frozen
class Guide:
    """Immutable, so that a preview can try an answer and drop it. `prompt` is None once the line is whole."""

    command: Command
    typed: dict[str, Token]
    ask: Ask | None = None
    skipped: frozenset[str] = frozenset()
    # Whoever is marked or selected, as a line names them.
    selected: str = ""

    @classmethod
    def start(
        cls, play: Play, command: Command, targets: Sequence[Character], typed: dict[str, Token] | None = None
    ) -> "Guide":
        """The marked or selected `targets` fill a leading WHO."""
        selected = ",".join(quote(target.name) for target in targets)
        first = next(iter(command.places), None)
        if first and isinstance(first.reads, Who) and targets and not typed:
            typed = {first.name: Token(selected)}
        return cls(own_fields.extended(play, command), typed or {}, selected=selected)._asking(play)

    @property
    def line(self) -> str:
        return compose(self.command, self.typed)

    def given(self, play: Play) -> dict[str, Any]:
        return read_so_far(play, self.command.args, self.typed)

    def answered(self, play: Play, text: str) -> "Guide":
        """The guide after Enter on `text`."""
        if self.ask is None:
            return self
        text = text.strip()
        arg, offer = self.ask.arg, self.ask.offer
        if arg is None:
            return self._picked(play, text, offer)
        if self.command.use == "wait" and not self.typed and (other := _another_way_to_pass_time(play, text)):
            return other
        options = self.command.options.keys() - {arg.name}
        *_, last = Token(""), *split(text)
        if last.option and last.option[0] in options and last.start and not arg.verbatim:
            return replace(self, typed=self.typed | dict([last.option])).answered(play, text[: last.start])
        text = text.removeprefix(f"{arg.name}=") if isinstance(arg, Option) else text
        if not text and not offer.default:
            if arg.required or self._needed(play, arg):
                raise Refusal(f"{arg.help} is needed.", f"Type {arg.reads.wanted}, or press Esc.")
            return replace(self, skipped=self.skipped | {arg.name})._asking(play)
        if ahead := self._typed_ahead(arg, offer, text):
            return replace(self, typed=self.typed | ahead)._asking(play)
        default = self.selected if offer.for_selected else _spell(arg, Offer(), offer.default)
        token = Token(_spell(arg, offer, text) if text else default)
        read_argument(play, arg, token)
        return replace(self, typed=self.typed | {arg.name: token})._asking(play)

    def with_defaults(self, play: Play) -> "Guide":
        """The guide after Enter on everything that is left."""
        guide = self
        while guide.ask:
            guide = guide.answered(play, "")
        return guide

    def aimed_at_its_cause(self, play: Play) -> "Guide | None":
        """If the cause is someone's name, a slip for one, or begins with a hero's: the same line for them."""
        who = self.command.args[0].reads if self.command.needs_who else None
        cause = re.sub("(?i)^(to|on|at) ", "", self.typed["cause"].text) if "cause" in self.typed else ""
        if not isinstance(who, Who) or not cause:
            return None
        from difflib import get_close_matches

        by_word = {fold(word): each.name for each in play.cast.in_play for word in (each.name, *each.name.split()[:1])}
        first, _, rest = cause.partition(" ")
        readings = [(cause.split(" and "), "")]
        readings += [([by_word[near]], "") for near in get_close_matches(fold(cause), by_word, 1, _NEAR)]
        # `Tam fire` may be aimed at Tam, but `goblin arrow` is only a cause.
        readings += [([first], rest)] if fold(first) in by_word else []
        for names, remaining in readings:
            typed = self.typed | {"cause": Token(quote(remaining))}
            typed = typed if remaining else {name: token for name, token in typed.items() if name != "cause"}
            with suppress(Refusal):
                found = Who(among=who.among).find(play, names)
                if not (remaining and found[0].npc):
                    typed["who"] = Token(",".join(quote(each.name) for each in found))
                    return Guide(self.command, typed, skipped=self.skipped | {"cause"})._asking(play)
        return None

    def _typed_ahead(self, arg: Arg, offer: Offer, text: str) -> dict[str, Token]:
        """The rest of the line, typed at one prompt: `7 a rusty axe`, `burning 3r`, `Rat x3` or `@Oda a limp`."""
        places, words = self.command.places, text.split()
        if isinstance(arg, Option) or isinstance(arg.reads, Who) or len(words) < 2:
            return {}
        at = places.index(arg)
        if at and places[at - 1].sigil and text.startswith(places[at - 1].sigil):
            return self._assigned(places[at - 1 :], text)
        if arg is places[-1]:
            return {}
        if measure_of(arg.reads):
            return {} if arg.reads.reach(words) == len(words) else self._assigned(places[at:], text)
        following, last = places[at + 1], len(words) - 1
        if not measure_of(following.reads):
            return {}
        begins = measure_begins(following, words)
        if begins is None and re.fullmatch(r"\d+d\d+", words[last]):
            # Dice with no unit, for the next argument to refuse.
            begins = last
        # A bare number may be part of a name, as in Exhaustion 2.
        if begins is None or (begins == last and re.fullmatch(r"[-+]?\d+", words[last])):
            return {}
        own = " ".join(words[:begins])
        own = own if re.fullmatch(r'"[^"]*"', own) else _spell(arg, offer, own)
        return {arg.name: Token(own), following.name: Token(quote(" ".join(words[begins:])))}

    def _assigned(self, places: list[Arg], text: str) -> dict[str, Token]:
        return assign(replace(self.command, args=tuple(places)), list(split(text)), text)

    def _needed(self, play: Play, arg: Arg) -> bool:
        if self._short_sheet(play):
            return isinstance(arg, Field) and arg.enough_for_npc
        required = self.command.sheet == "new" and _has_required(play, [arg.name])
        return required and not self._shorter_by(play)

    def _shorter_by(self, play: Play) -> Field | None:
        """The field that this NPC may yet have in place of the required ones."""
        if not self.command.supplied or _has_required(play, self.typed):
            return None
        return next((field for field in play.game.fields if field.enough_for_npc), None)

    def _short_sheet(self, play: Play) -> bool:
        """The GM has passed over the first required field, and so is asked only for the one that is enough."""
        return self.command.sheet == "new" and _has_required(play, self.skipped)

    def _picked(self, play: Play, text: str, menu: Offer) -> "Guide":
        if not text:
            return replace(self, ask=None)
        tokens = list(split(text))
        if all(token.option for token in tokens):
            whole = replace(self, typed=self.typed | assign(self.command, tokens, text), ask=None)
            read_call(play, self.command, whole.typed)
            return whole
        name = pick(text, [name for name, _ in menu.choices], numbered=True)
        if name is None:
            raise Refusal(f"{text[:40]} is not on the list.", "Type a number or a name from it, or just Enter.")
        arg, given = self.command.options[name], self.given(play)
        if self.command.present and arg.reads is YES_NO:
            is_on = given.get(arg.keyword, self._sheet(play, given).get(arg.name) == "yes")
            return replace(self, typed=self.typed | {arg.name: Token(spell(not is_on))})._asking(play)
        offer = arg.offered(play, given) or Offer()
        return replace(self, ask=self._ask(play, arg, offer, given))

    def _asking(self, play: Play) -> "Guide":
        given = self.given(play)
        if "who" in given or not self.command.needs_who:
            self.command.check(play, given)
        short, supplied = self._short_sheet(play), self.command.supplied
        for arg in self.command.args:
            asked = arg.enough_for_npc if short and isinstance(arg, Field) else arg.required or arg.asked
            wanted = asked and arg.name not in self.typed and arg.name not in self.skipped
            if wanted and not (isinstance(arg, Field) and supplied and supplied(play, given)):
                offer = arg.offered(play, given)
                if offer is not None:
                    return replace(self, ask=self._ask(play, arg, offer, given))
        # One correction is the usual case. Several at once are typed as name=value.
        corrected = self.command.sheet == "correct" and len(self.typed) > 1
        if corrected or not self.command.menu:
            return replace(self, ask=None)
        label = "Which, or name=value…" if self.command.sheet == "correct" else "Enter to do it, or change one of these"
        sheet = self._sheet(play, given)
        whose = given["who"] if self.command.sheet == "correct" else []
        options = [
            (name, self.typed[name].text if name in self.typed else sheet.get(name, ""))
            for name, option in self.command.options.items()
            if not option.required and (not self.command.sheet or own_fields.is_offered(play, name, whose))
        ]
        is_for_one = self.command.takes_camp and len(given["who"]) == 1
        hint = "For the whole party, press Esc and then `mark-party`." if is_for_one else ""
        return replace(self, ask=Ask(label, Offer(choices=options, hint=hint)))

    def _sheet(self, play: Play, given: dict[str, Any]) -> dict[str, str]:
        """The present values of the one sheet being corrected, or whatever else the command changes."""
        if self.command.present and "who" in given:
            return dict(self.command.present(play, given))
        who = given.get("who", [])
        return typed_sheet(play, who[0]) if self.command.sheet == "correct" and len(who) == 1 else {}

    def _ask(self, play: Play, arg: Arg, offer: Offer, given: dict[str, Any]) -> Ask:
        if isinstance(arg.reads, Who):
            among = arg.reads.among
            names = [c.name for c in play.cast.on_table if c.status in among]
            if arg.name == "by" and self.selected != self.typed["who"].text:
                healers = (name for name, _ in offer.choices if quote(name) == self.selected)
                offer = replace(offer, default=next(healers, offer.default))
            names = names if "active" in among else play.cast.archive.latest(among, _LISTED)
            offer = replace(offer, default=self.selected) if offer.for_selected else offer
            return Ask(arg.help, replace(offer, choices=offer.choices or [(name, "") for name in names]), arg)
        if self.command.use == "wait" and not self.typed:
            return Ask("How long, or until when", replace(offer, hint=_ways_to_pass_time(play)), arg)
        choices = offer.choices or arg.reads.choices
        plainly = arg.reads.value if isinstance(arg.reads, Adjustable) else arg.reads
        hint = offer.hint or (
            "" if choices or isinstance(plainly, Text | Name | Number) else f"Type {arg.reads.wanted}."
        )
        if (enough := self._shorter_by(play)) and _has_required(play, [arg.name]):
            hint = f"Just Enter gives it only {enough.name}. {hint}"
        if now := self._sheet(play, given).get(arg.name):
            return Ask(f"{arg.help} (now {now})", Offer("", choices, hint), arg)
        return Ask(arg.help, Offer(offer.default, choices, hint), arg)

    def title(self, play: Play) -> str:
        """What is being done, and to whom: `hit Oda and Tam`."""
        given = self.given(play)
        names = [character.name for character in named(given)]
        return f"{self.command.name} {listed(names, most=4) or given.get('name', '')}".strip()


def _has_required(play: Play, names: Collection[str]) -> bool:
    return any(field.required and field.name in names for field in play.game.fields)


def _ways_to_pass_time(play: Play) -> str:
    rests = [each.name for each in play.game.commands.values() if each.use == "time" and each is not until]
    day = play.clock.date(play.clock.day + 7)
    return f"Type 2h, 3 months, until 06:00 or {day}" + (f"; or begin with {listed(rests, 'or')}." if rests else ".")


def _another_way_to_pass_time(play: Play, text: str) -> Guide | None:
    """A command that passes time, by its name; or `until`, for a date or a time of day. None for a duration."""
    name, _, rest = text.partition(" ")
    command = play.game.command(slug(name))
    if not (command and command.passes_time):
        # Two letters are more likely a stray word than the start of a month.
        if len(text) < 3 or text.isdecimal() or durations.reach(text.split()):
            return None
        command, rest = until, text
    guide = Guide(command, assign(command, list(split(rest)), rest))
    if command is until or any(arg.required and arg.name not in guide.typed for arg in command.args):
        return guide._asking(play)
    return guide


def _spell(arg: Arg, offer: Offer, text: str) -> str:
    """What was typed at a prompt, as a word of the line. Numbers pick from the choices."""
    words = [word for word, _ in offer.choices]
    several = isinstance(arg.reads, Words) or (isinstance(arg.reads, Who) and arg.reads.many)
    numbers = re.split(r"[\s,]+", text) if several else [text]
    if words and text not in words and all(n.isdecimal() and 1 <= int(n) <= len(words) for n in numbers):
        return ",".join(quote(words[int(number) - 1]) for number in numbers)
    if isinstance(arg.reads, Who) or text.isdecimal():
        return quote(text)
    word = text if isinstance(arg.reads, Name) else pick(text, words) or text
    if isinstance(arg.reads, Text) and looks_numeric(word) and quote(word) == word:
        return f'"{word}"'
    return quote(word)
