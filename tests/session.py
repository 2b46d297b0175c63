"""A campaign played in process, and read back through the JSON status."""

from random import Random

import pytest

from aftermath import rules
from aftermath.creation import new_campaign
from aftermath.engine.declare import cards
from aftermath.engine.declare.pieces import plain
from aftermath.engine.refusal import Refusal
from aftermath.language.guide import Guide
from aftermath.reports import chronicle, status
from aftermath.store import library
from aftermath.store.faults import Fault
from aftermath.table import Table

_NEW = {}


class Session:
    def __init__(self, path, seed=0):
        self.path = path
        self.dice = Random(seed)
        self.log = []
        self._open()

    @classmethod
    def new(cls, name, system="steel-age", seed=0):
        """Making a campaign waits for the disk, so each of a game that ships is made once, and then copied."""
        if (name, system) in _NEW:
            with library.creating(name) as draft:
                draft.write_bytes(_NEW[name, system])
        else:
            path = new_campaign(name, system)
            if system in rules.SYSTEMS:
                _NEW[name, system] = path.read_bytes()
        return cls(library.path_for(name), seed)

    def _open(self):
        self.table = Table.open(self.path, self.dice)
        # Durability has its own tests. The rest need not wait for the disk.
        self.table.file.db.run("PRAGMA synchronous = OFF")

    def reopen(self):
        self.table.close()
        self._open()

    def play(self, *lines):
        """Apply lines, and give what they logged as one text."""
        self.log = [told for line in lines for told in self._submit(line).lines]
        return "\n".join(self.log)

    def attempt(self, line):
        """Apply a line that may be refused. True if it was not."""
        try:
            self.play(line)
        except Refusal:
            return False
        return True

    def refused(self, line):
        """Check that a line is refused in one line and changes nothing, and give the message."""
        before = self.records
        with pytest.raises(Refusal) as refusal:
            self._submit(line)
        assert self.records == before
        assert "\n" not in str(refusal.value)
        return str(refusal.value)

    def press(self, name, command, *answers):
        """Play a command's guided prompt with that character selected, and give the line that it composed."""
        view, selected = self.table.view, self.character(name)
        command = view.game.commands[command]
        guide = Guide.start(view, command, [selected] if selected and command.name != "order" else [])
        for answer in answers:
            assert guide.ask
            guide = guide.answered(view, answer)
        assert guide.ask is None
        self.play(guide.line)
        return guide.line

    def _submit(self, line):
        try:
            return self.table.submit(line)
        except Fault as fault:
            raise AssertionError(f"a bug in {line!r}") from fault

    @property
    def status(self):
        return status.as_data(self.table, self.log)

    def __getitem__(self, name):
        """A character's JSON status."""
        return next(character for character in self.status["characters"] if character["name"] == name)

    @property
    def owed(self):
        return self.status["owed"]

    @property
    def records(self):
        """The whole state, as memory holds it."""
        return [self.table.view.campaign.model_dump_json(), *(c.model_dump_json() for c in status.everyone(self.table))]

    def character(self, name):
        return self.table.view.cast.named(name)

    def history(self, name):
        return "\n".join(chronicle.history(self.table, self.character(name)))

    def timeline(self, name):
        """The lines of their history, from its first entry."""
        lines = self.history(name).splitlines()
        return lines[next(at for at, text in enumerate(lines) if text.startswith("#")) :]

    def details(self, name):
        """Their page of the downtime screen, as text."""
        view = self.table.view
        sections = cards.sections(view.rules.display.card(view, self.character(name)))
        return "\n".join(text for section in sections for text in [section.title, *map(plain, section.lines)])
