"""Words typed among the hotkeys.

Keys act as they arrive, so the first letters of `Nadia` or `under` have acted before they turn out to be a word.
A `Run` keeps the keys since the last pause, and where things stood before them. Once they are a word, what they did
is taken back, and the word is read whole: an answer, a name, or nothing.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from aftermath.engine.declare import who
from aftermath.engine.flow import can_kill_a_player
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.text import NUMBER_WORDS, did_you_mean, fold, listed, slug, unnumbered
from aftermath.table import Place
from aftermath.tui.config.keymap import ACTIONS, name_of
from aftermath.tui.drawing.styled import Row, dim
from aftermath.tui.prompts.answers import AnswerPrompt
from aftermath.tui.prompts.guided import GuidedPrompt
from aftermath.tui.prompts.line import LinePrompt
from aftermath.tui.prompts.prompt import Prompt, on_enter, preview_of
from aftermath.tui.state import Outlook, ScreenState

_RULINGS = ("roll", "pass", "fail")
# Keys that a GM strings together without a pause.
_ROUTINE = {"down", "up", "next-owed", "mark", "turn", "next", "resume", "undo", "redo", "roll-shown", "keep-rolling"}
_SYNONYMS = {"passed": "pass", "passes": "pass", "failed": "fail", "fails": "fail", "failure": "fail"}
# Real words that are spelled by keys which all work.
_WORDS_OF_KEYS = ("up", "um", "uh", "junk", "nun", "run", "urn", "our", "nor")
_ANSWERS = (*_RULINGS, *_SYNONYMS, "yes", "no")


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text)


def is_wordlike(text: str) -> bool:
    """Spelled as a word is: with a vowel, and in one letter case but for the first. `jjd` and `uK` are keys."""
    letters, first = _letters(text), _letters(text.lstrip().partition(" ")[0])
    one_case = first in (first.lower(), first.upper(), first.capitalize())
    return len(set(letters.casefold())) > 1 and one_case and bool(re.search("[aeiouy]", fold(letters)))


class Ignored(Refusal):
    """A stray word, which has done nothing."""


class Reading(NamedTuple):
    preview: Row
    act: Callable[[], None]
    # It is known for a word: a name, an answer or a command.
    sure: bool = True


class Moment(NamedTuple):
    """Where things stood before a key."""

    place: Place
    outlook: Outlook
    shown: Owed | None


class Run:
    def __init__(self, ui: ScreenState) -> None:
        self.ui = ui
        # Those pressed with no prompt open, and the moment before each.
        self.keys = ""
        self._moments = [self._now()]
        # One of them was refused, or does nothing.
        self.faltered = False
        self._choices = [slug(word) for word, _ in ui.question(ui.shown).choices] if ui.shown else []
        self._names = ui.listed_names
        # Their steps, or their move to another roll, have been taken back.
        self.took_back = False

    def _now(self) -> Moment:
        shown = self.ui.shown
        return Moment(self.ui.table.place, self.ui.outlook(), shown and shown.model_copy(deep=True))

    def add(self, letter: str) -> None:
        """Before the key acts."""
        if self.keys:
            self._moments.append(self._now())
        self.keys += letter

    def take_back(self, keys_kept: int = 0) -> None:
        place, outlook, _ = self._moments[keys_kept]
        self.took_back |= self.ui.table.place != place or self.ui.outlook().shown != outlook.shown
        if self.ui.table.place != place:
            self.ui.table.return_to(place)
        self.ui.return_to(outlook)

    def did_more_than_routine(self) -> bool:
        """Whether a key other than those pressed all evening has taken a step, as `x` does in `x2`."""
        places = [*(moment.place for moment in self._moments), self.ui.table.place]
        stepped = (key for key, (before, after) in zip(self.keys, pairwise(places), strict=False) if before != after)
        return not all(map(self._is_routine, stepped))

    def _is_routine(self, key: str) -> bool:
        return not _ROUTINE.isdisjoint(self.ui.keymap.names("space" if key == " " else key))

    def keys_meant(self, text: str) -> int:
        """`jfail` is a move and an answer, `.hit Oda 3` a turn and a line, and `uoda` an undo and a name. Else 0."""
        for count in range(1, len(self.keys)):
            keys, rest = text[:count], text[count:]
            is_a_line = " " in rest and self._is_a_line(rest) and not self._is_a_line(text)
            is_meant = rest.casefold() in _RULINGS or is_a_line or (not _letters(keys) and self._known(rest, False))
            if is_meant and all(map(self._is_routine, keys)) and not is_wordlike(keys):
                return count
            is_undo = not keys.strip(self.ui.keymap.key("undo"))
            if is_undo and self._known(rest, loosely=len(rest) > 2) and not self._known(text, loosely=True):
                return count
        return 0

    def is_wordlike(self, more: str = "") -> bool:
        """Whatever comes straight after an undo is likely to be meant: `ur` rolls again."""
        return is_wordlike((self.keys + more).lstrip(self.ui.keymap.key("undo")))

    def typed(self, prompt: Prompt | None) -> str:
        return self.keys + (prompt.text if prompt else "")

    def is_a_word(self, prompt: Prompt | None) -> bool:
        """Whether Enter should now read all that was typed as a word, and not as keys and their prompt's answer."""
        text = self.typed(prompt)
        if len(text.strip()) < 2:
            return self.faltered and text.isalpha() and bool(self._named(text, loosely=False))
        # Keys that all worked stand, if they are routine or only two: unless they spell a word, or risk a life.
        have_worked = text == self.keys and not (self.faltered or (prompt and prompt.answers))
        if have_worked and (len(text) == 2 or all(map(self._is_routine, text))):
            return self._known(text, loosely=False) or text.casefold() in _WORDS_OF_KEYS
        answer = prompt if isinstance(prompt, AnswerPrompt) else None
        # The first letters of a choice pick it, though they may begin a name too.
        if answer and not self.keys and any(slug(word).startswith(slug(text)) for word, _ in answer.question.choices):
            return False
        grave = bool((prompt and prompt.waits) or (answer and can_kill_a_player(self.ui.view, answer.item)))
        # `d7` is damage, even with a Dog 7 at the table.
        if self._known(text, loosely=grave or len(_letters(text)) > 2) or self.keys_meant(text):
            return True
        if prompt is None or grave:
            is_strange = answer is not None and not all(map(self._is_routine, self.keys))
            return is_strange or self.is_wordlike() or (self.faltered and is_wordlike(text))
        if not is_wordlike(text):
            return False
        guided = prompt if isinstance(prompt, GuidedPrompt) else None
        has_stepped = self.ui.table.place != self._moments[0].place
        if re.search(r"\d", text):
            # `nat 20` has ended a round, and left a prompt that can make nothing of the rest.
            return bool(has_stepped and guided and guided.text[:1].isalpha() and not guided.whole_line())
        if answer:
            return bool(self.keys)
        # `pas` is a slip for an answer, and not the first letters of a poison.
        own = (self.keys[-1:] + prompt.text).casefold()
        if self.ui.shown and len(own) > 1 and any(ruling.startswith(own) for ruling in _RULINGS):
            return True
        is_offered = guided and guided.takes_a_choice()
        if has_stepped and (self.is_wordlike() if is_offered else is_wordlike(self.keys)):
            return True
        return guided is not None and guided.would_be_grave()

    def _known(self, text: str, loosely: bool) -> bool:
        return bool(
            slug(text) in (*_ANSWERS, *NUMBER_WORDS, *self._choices)
            or self._named(text, loosely)
            or self._is_a_line(text)
            or who.those_of_a_kind(self.ui.view, fold(text))
        )

    def _named(self, text: str, loosely: bool) -> int | None:
        key = fold(text)
        whole = [id for id, name in self._names.items() if key == fold(name)]
        by_a_word = [id for id, name in self._names.items() if key in map(fold, unnumbered(name)[0].split())]
        begun = who.begun_by(text, self._names) if loosely and key[:1].isalpha() else {}
        return next(iter(whole or by_a_word or (begun if len(begun) == 1 else ())), None)

    def ends_in_a_line(self, text: str) -> bool:
        """Or in someone's name, which may have their dice after it."""
        text = text[self.keys_meant(text) :]
        return self._is_a_line(text) or bool(self._roller(text.partition(" ")[0]))

    def _roller(self, name: str) -> int | None:
        """The name of one who owes a roll may be shortened."""
        begun = self._named(name, loosely=len(name) > 1)
        return begun if any(item.who == begun for item in self.ui.campaign.owed) else self._named(name, loosely=False)

    def _is_a_line(self, text: str) -> bool:
        name = text.partition(" ")[0].casefold()
        return bool(self.ui.game.command(name) or name in self.ui.actions.by_name)

    def read(self, text: str, unheard: str) -> Reading:
        """What Enter does with a word."""
        count = self.keys_meant(text)
        text, shown = text[count:], self._moments[count].shown
        ui, word = self.ui, slug(text)
        if word in (*_ANSWERS, *self._choices):
            return self._answer(_SYNONYMS.get(word, word), shown)
        if (id := self._named(text, loosely=len(word) > 1)) is not None:
            return Reading(on_enter(f"Select {self._names[id]}"), partial(ui.select, id))
        if kind := who.those_of_a_kind(ui.view, fold(text)):
            names = listed((each.name for each in kind), most=4)
            return Reading(on_enter(f"Mark {names}"), partial(ui.mark, [each.id for each in kind]))
        if word in NUMBER_WORDS:
            return self._ignored(f"Type numbers as digits: {NUMBER_WORDS.index(word)}.", text)
        if self._is_a_line(text):
            return self._line(text.strip())
        if (found := re.fullmatch(r"(.+?) +(=?\d[\d ]*)", text)) and (id := self._roller(found[1])):
            return self._dice_of(id, found[2], text)
        why = unheard
        if is_wordlike(text) or not unheard:
            why = f"It is neither a name nor an answer.{did_you_mean(text, [*self._names.values(), *_RULINGS])}"
        return self._ignored(f"Is Caps Lock on? {why}" if text.isupper() else why, text, sure=False)

    def _line(self, text: str) -> Reading:
        """A name by itself begins as a menu's item does. A whole line runs, unless it needs a second look."""
        ui, prompt = self.ui, LinePrompt(self.ui, text)
        if " " in text:
            return Reading(prompt.preview(), prompt.enter_warily)
        word = text.casefold()
        command = None if word in ui.actions.by_name else ui.game.command(word)
        name = name_of(command) if command else next(name for name in ACTIONS if name.endswith(word))
        return Reading(on_enter(f"Begin `{name}`"), partial(ui.actions.begin, name))

    def _answer(self, word: str, shown: Owed | None) -> Reading:
        if shown is None:
            return self._ignored("Nothing is owed.", word)
        if self.ui.overtaken:
            return self._ignored(self.ui.overtaken, word)
        if word in ("yes", "no") and word not in self._choices:
            return self._ignored("It does not answer what is owed.", word)
        return self._settling(shown, word)

    def _dice_of(self, id: int, dice: str, text: str) -> Reading:
        ui = self.ui
        theirs = next((item for item in ui.campaign.owed if item.who == id), None)
        if theirs is None or ui.overtaken:
            return self._ignored(ui.overtaken or f"{self._names[id]} owes no roll.", text)
        return self._settling(theirs.model_copy(deep=True), dice)

    def _settling(self, item: Owed, answer: str) -> Reading:
        line = f"settle {item.id} {answer}"
        return Reading(preview_of(self.ui, line), partial(self.ui.submit, line, item))

    def _ignored(self, why: str, text: str, sure: bool = True) -> Reading:
        def refuse() -> None:
            undone = " What its letters did as keys is taken back." if self.took_back else ""
            raise Ignored(f"“{text.strip()[:30]}” is ignored. {why}{undone}")

        return Reading(dim(f"Enter or Esc drops this. {why}"), refuse, sure)


class Word(Prompt):
    """The keys have turned out to be a word, and the rest of it is being typed."""

    answers = True

    def __init__(self, run: Run, text: str, unheard: str) -> None:
        """`unheard` is why the key that it was typed for did nothing."""
        super().__init__(run.ui, text)
        self.run, self.unheard = run, unheard

    def preview(self) -> Row:
        return self.reading().preview

    def press(self, key: str) -> None:
        super().press(key)
        if self.text:
            self.follow()
        else:
            self.ui.prompt = None

    def enter(self) -> None:
        reading = self.reading()
        if reading.sure:
            self.run.take_back(self.run.keys_meant(self.text))
        reading.act()

    def reading(self) -> Reading:
        return self.run.read(self.text, self.unheard)

    def follow(self) -> None:
        """Take back what its letters did as keys."""
        # A finger that lands on two keys spells no word, and what the first one did was meant.
        if is_wordlike(self.text) or self.run.ends_in_a_line(self.text) or self.run.did_more_than_routine():
            self.run.take_back(self.run.keys_meant(self.text))
