"""The open pages, and keeping each in step with the campaign.

A page is sent its whole view, and only when that has changed, so the timing of what it gets gives nothing away.
"""

from typing import Protocol

from aftermath.reports import charts, lifeline, player, players
from aftermath.reports.players import Seen
from aftermath.sharing import pages
from aftermath.sharing.answers import Answers, Declined
from aftermath.sharing.links import Link, LinkFile, Links
from aftermath.table import Table


class Stream(Protocol):
    link: Link

    def show(self, view: str) -> None:
        """Unless it is the one that it has."""

    def shut_out(self) -> None: ...


class Hub:
    def __init__(self, table: Table, file: LinkFile) -> None:
        self.table, self.file = table, file
        self.streams: list[Stream] = []
        self._answers = Answers(table)
        # What has been worked out, and from which state and which links.
        self._as_of: tuple[int, Links] | None = None
        self._seen: Seen | None = None
        self._views: dict[str, str] = {}

    def link(self, token: str) -> Link | None:
        """One whose character has gone, or is no longer the players' to see, opens nothing."""
        link = self.file.read().find(token)
        return link if link and (link.is_table or link.character(self.table.view)) else None

    @property
    def is_reading(self) -> bool:
        """A long campaign's lifelines are read a little at a time, and the pages go without until then."""
        return not lifeline.is_at_hand(self.table)

    def follow(self, wait: bool = False) -> None:
        self.table.refresh(wait)
        if self.is_reading and lifeline.read_on(self.table):
            self._as_of = None
        as_of = self.table.revision, self.file.read()
        if as_of == self._as_of:
            return
        self._seen, self._views = None, {}
        for stream in list(self.streams):
            if self.link(stream.link.token):
                stream.show(self.view(stream.link))
            else:
                stream.shut_out()
        self._as_of = as_of

    def view(self, link: Link) -> str:
        if link.token not in self._views:
            self._seen = self._seen or players.look(self.table, refresh=False)
            with self.table.steady():
                self._views[link.token] = self._render(link, self._seen)
        return self._views[link.token]

    def _render(self, link: Link, seen: Seen) -> str:
        character = link.character(self.table.view)
        if character is None:
            return pages.render("table", seen=seen)
        own, offered = player.look(self.table, character), self._answers.offer(character)
        return pages.render(
            "player",
            seen=seen,
            own=own,
            chart=charts.as_svg(own.lifeline),
            roll=offered and offered.roll,
            ticket=offered and offered.ticket,
            result=self._answers.last_result(character),
            answering=self.file.read().answering,
        )

    def answer(self, link: Link, ticket: int, typed: str) -> None:
        character = link.character(self.table.view)
        if character is None:
            raise Declined("This page only shows the table.", 403)
        if not self.file.read().answering:
            raise Declined("The GM is taking the dice just now. Tell them what you rolled.", 403)
        try:
            self._answers.answer(character, ticket, typed)
        finally:
            self.follow()
