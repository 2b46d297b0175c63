"""The open pages, and keeping each in step with the campaign.

A page is sent its whole view, and only when that has changed, so the timing of what it gets gives nothing away.
Every link's view is kept, and is what a page gets for as long as the campaign's file can't be read.
"""

import asyncio
import time
from typing import Protocol

from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.reports import charts, player, players
from aftermath.reports.players import Seen
from aftermath.sharing import pages
from aftermath.sharing.answers import BUSY, Answers, Declined
from aftermath.sharing.links import Link, LinkFile, Links
from aftermath.store import faults
from aftermath.table import Table

# Trouble that is over sooner is an ordinary write, by the GM or by a sync program.
_PATIENCE_SECONDS = 3
_RETRY_SECONDS = 0.05
_LOCKED = "Another program has locked the campaign file. The pages go on when it lets go."


class Stream(Protocol):
    link: Link

    def show(self, view: str) -> None:
        """Unless it is the one that it has."""

    def shut_out(self) -> None: ...


class Hub:
    def __init__(self, table: Table, file: LinkFile) -> None:
        self.table, self.file = table, file
        self.streams: list[Stream] = []
        self._answers = Answers(table, file.read().first_ticket)
        # What has been worked out, and from which state and which links.
        self._as_of: tuple[int, Links] | None = None
        # By token. None for a link whose character has gone, or is no longer the players' to see.
        self.views: dict[str, str | None] = {}
        # For the GM: each player's link's character, by token, and their names, by id.
        self.who: dict[str, int] = {}
        self.names: dict[int | None, str] = {None: "the TV"}
        # Why it last failed to follow, and since when.
        self._failure, self._failing_since = "", 0.0
        # A bug is reported once, however often it is met.
        self._fault = ""

    @property
    def trouble(self) -> str:
        """For the GM, once it has lasted."""
        return self._failure if time.monotonic() - self._failing_since > _PATIENCE_SECONDS else ""

    def follow(self) -> None:
        """Catch up if it can. It neither waits for a lock nor raises."""
        if not self._failure:
            self._failing_since = time.monotonic()
        try:
            if self.table.watch.would_wait():
                raise Refusal(_LOCKED)
            self._catch_up()
            self._failure = self._fault = ""
        except Refusal as refusal:
            self._failure = str(refusal)
        except Exception as error:
            self._failure = self._fault = self._fault or str(faults.report(error, "the players' pages"))
        for stream in list(self.streams):
            if view := self.view_of(stream.link):
                stream.show(view)
            else:
                stream.shut_out()

    def view_of(self, link: Link) -> str | None:
        """With a warning over it, if it has been out of date for long."""
        view = self.views.get(link.token)
        return view and pages.warning(bool(self.trouble)) + view

    def _catch_up(self) -> None:
        self.table.refresh(wait=False)
        as_of = self.table.revision, self.file.read()
        if as_of == self._as_of:
            return
        with self.table.steady():
            seen, known = players.look(self.table), player.without_secrets(self.table.view)
            self.views = {link.token: self._render(link, seen, known) for link in as_of[1].links}
        self._as_of = as_of

    def _render(self, link: Link, seen: Seen, known: Play) -> str | None:
        if link.is_table:
            return pages.render("table", seen=seen)
        character = link.character(self.table.view)
        if character is None:
            return None
        self.who[link.token], self.names[character.id] = character.id, character.name
        own, offered = player.look(self.table, character, known), self._answers.offer(character)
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

    def successors_link(self, link: Link) -> Link | None:
        """One that the GM has made anew is only the GM's to hand out."""
        character = link.character(self.table.view)
        heir = character and player.successor(self.table, character)
        if heir is None:
            return None
        with self.file.changing() as links:
            found = links.of(heir)
        return None if found.is_reissued else found

    async def answer(self, link: Link, ticket: int, typed: str) -> None:
        # SQLite's own wait would hold up every other page.
        until = time.monotonic() + _PATIENCE_SECONDS
        while self._failure or self.table.watch.would_wait(write=True):
            if time.monotonic() > until:
                raise Declined(BUSY, 503)
            await asyncio.sleep(_RETRY_SECONDS)
            self.follow()
        character = link.character(self.table.view) if self.views.get(link.token) else None
        if character is None:
            raise Declined("This page only shows the table.", 403)
        if not self.file.read().answering:
            raise Declined("The GM is taking the dice just now. Tell them what you rolled.", 403)
        try:
            self._answers.answer(character, ticket, typed)
        finally:
            self.follow()
