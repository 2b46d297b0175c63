"""What the help lists, and how it is searched."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.declare.pieces import Line, Section, Span, line
from aftermath.engine.text import fold
from aftermath.engine.time import pauses
from aftermath.engine.time.waiting import resume, stop
from aftermath.engine.turns import turn_order
from aftermath.reports import overview
from aftermath.tui import offers
from aftermath.tui.config.keymap import ACTIONS
from aftermath.tui.state import ScreenState

KEY_COLUMN = 14
ANSWERING = ("roll-shown", "rule-pass", "rule-fail", "next-owed")
_LONGEST_SEARCH = 80
_FILLERS = {"a", "an", "the", "to", "of", "i", "do", "how", "can", "is", "my", "for", "in", "on", "what"}
# What a match is worth in an entry's names, in its description, and in the rest.
_WORTH = (9, 3, 1)


class Entry(NamedTuple):
    """A command, an action, or a way to answer, which has no name."""

    name: str
    topic: str
    keys: tuple[str, ...]
    help: str
    usage: str = ""
    aliases: tuple[str, ...] = ()
    # Searched, but not shown.
    more: str = ""

    @property
    def line(self) -> Line:
        keys = ", ".join(self.keys) or f":{self.name}"
        usage = [Span(f"  {self.usage}", "dim")] if self.usage else []
        return Span(f"{keys} ".ljust(KEY_COLUMN), "accent"), Span(self.help), *usage


FACES = Entry("", "Owed rolls", ("7, or 3 4",), "What the dice show, or a choice's number. Then Enter")
TOTAL = Entry("", "Owed rolls", ("=12",), "A total, modifiers included")


def entries(ui: ScreenState) -> list[Entry]:
    keys = ui.keymap.ways
    found = [FACES, TOTAL, *(Entry(name, "Owed rolls", keys(name), ACTIONS[name].help) for name in ANSWERING)]
    for name, each in ui.keymap.commands.items():
        more = " ".join([each.label, *(f"{arg.name} {arg.help}" for arg in each.args)])
        found.append(Entry(name, each.topic, keys(name), each.help, each.usage, each.aliases, more))
    others = [name for name in ACTIONS if name in ui.keymap.keys and name not in ANSWERING]
    return found + [Entry(name, "Getting about", keys(name), ACTIONS[name].help) for name in others]


def search(among: Sequence[Entry], text: str) -> list[Entry]:
    """The entry of that very key or name, and then those that match the most words, best first."""
    text = text.strip()[:_LONGEST_SEARCH]
    typed = _words(text)
    vocabulary = {word for entry in among for words in _searched(entry) for word in words}
    spellings = [_spellings(word, vocabulary) for word in typed - _FILLERS or typed]
    worths = {entry: [_worth(entry, each) for each in spellings] for entry in among}
    matched = {entry: sum(map(bool, worths[entry])) for entry in among}
    most = max(1, *matched.values())
    found = [entry for entry in among if matched[entry] == most]
    found.sort(key=lambda entry: -sum(worths[entry]))
    keyed = [entry for entry in among if text in entry.keys or (len(text) > 1 and text.casefold() in entry.keys)]
    named = [entry for entry in among if text.casefold().lstrip(":") in (entry.name or None, *entry.aliases)]
    return list(dict.fromkeys([*named, *keyed, *found]))


def _words(text: str) -> set[str]:
    return {fold(word) for word in re.findall(r"\w+", text)}


@lru_cache(maxsize=512)
def _searched(entry: Entry) -> tuple[set[str], ...]:
    return _words(" ".join([entry.name, *entry.aliases])), _words(entry.help), _words(f"{entry.topic} {entry.more}")


def _spellings(typed: str, vocabulary: set[str]) -> dict[str, float]:
    """The words that `typed` may stand for, each with how surely. Slips are tried only if no word begins so."""
    from difflib import SequenceMatcher, get_close_matches

    begun = {word: 1 if word == typed else 0.7 for word in vocabulary if word.startswith(typed)}
    stems = {
        word: 0.6 for word in vocabulary if len(word) > 3 and typed.startswith(word) and len(typed) - len(word) < 4
    }
    if begun or len(typed) < 3:
        return stems | begun
    near = get_close_matches(typed, sorted(vocabulary), n=4, cutoff=0.78)
    swapped = [word for word in vocabulary if word[0] == typed[0] and sorted(word[: len(typed)]) == sorted(typed)]
    return stems | {word: SequenceMatcher(None, typed, word).ratio() for word in (*near, *swapped)}


def _worth(entry: Entry, spellings: dict[str, float]) -> float:
    places = zip(_WORTH, _searched(entry), strict=True)
    return sum(worth * max((spellings.get(word, 0) for word in words), default=0) for worth, words in places)


_MOST_KEYS = 5


def now(ui: ScreenState, entries: Mapping[str, Entry]) -> list[Section]:
    """The top of the help: what applies at this moment, the most pressing first. Each key is listed once."""
    unlisted = dict(entries)

    def keyed(names: Iterable[str]) -> list[Line]:
        wanted = [name for name in dict.fromkeys(names) if name in unlisted][:_MOST_KEYS]
        return [unlisted.pop(name)._replace(usage="").line for name in wanted]

    view, selected, found = ui.view, ui.selected, []
    campaign, usable = view.campaign, offers.usable(ui)
    if ui.shown:
        question = ui.question(ui.shown)
        if question.takes in ("choice", "value"):
            answers = [line(f"{number} {word}  {why}") for number, (word, why) in enumerate(question.choices, 1)]
            lines, names = [line("Type the answer, and press Enter."), *answers], []
        else:
            lines, names = [FACES.line, TOTAL.line], ["roll-shown", "keep-rolling"]
            names += ["rule-pass", "rule-fail"] if question.need is not None else []
        names += ["next-owed"] if len(campaign.owed) > 1 else []
        found.append(Section(f"Now owed: {question.title} (Esc, then answer)", lines + keyed(names)))
    if selected and selected.in_play and (need := overview.needs(view, selected)):
        names = [each.name for each in usable if each.use == "care"]
        found.append(Section(f"Now selected: {selected.name}", [(need,), *keyed(names)]))
    if campaign.round and campaign.turns:
        up = turn_order.as_one([each.name for each in turn_order.up(view)])
        title = f"Now up: {up}" if up else "Turns"
        found.append(Section(title, keyed(each.name for each in usable if each.use == "onward")))
    if campaign.skip and campaign.skip.paused and not campaign.round:
        found.append(
            Section("Now paused", [line(pauses.notice(view, campaign.skip)), *keyed([resume.name, stop.name])])
        )
    title = view.rules.display.downtime if ui.screen == "downtime" else ui.screen.title()
    actions = ["find", "log"] if ui.screen == "chronicle" else [] if ui.on_table else ["import", "open-encounters"]
    names = [*actions, *(each.name for each in usable)]
    return [*found, Section(f"On this screen: {title}", keyed(names) + keyed(["next-screen"]))]
