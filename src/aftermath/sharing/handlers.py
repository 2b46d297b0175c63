"""What each address of the server does, behind the checks that they all share."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from tornado.web import Application, HTTPError, RequestHandler

from aftermath.engine.refusal import Refusal
from aftermath.sharing import limits, pages
from aftermath.sharing.addresses import Address
from aftermath.sharing.answers import Declined
from aftermath.sharing.guards import CodeLock, Rations
from aftermath.sharing.hub import Hub
from aftermath.sharing.links import Link, new_token
from aftermath.store import faults

HEARTBEAT_SECONDS = 15
_MOST_UNSENT = 20
_WORDS = {
    400: "That is not something that this page sends.",
    403: "Open the link just as the GM gave it.",
    404: "This link does not work, or no longer does. Ask the GM for a new one.",
    405: "That is not something that this page sends.",
    429: "That is too much at once. Wait a moment, and try again.",
}
_TROUBLE = "The table can't be read just now. If this lasts, tell the GM."


@dataclass
class Site:
    hub: Hub
    address: Address
    lock: CodeLock
    # Called when a page has opened or closed, and when a player has taken a step.
    on_company: Callable[[], None]
    on_step: Callable[[], None]
    rations: Rations = field(default_factory=Rations)


class Guarded(RequestHandler):
    """By itself, it is every address that does not exist."""

    # Whether a notice in its place asks again, since the link may yet work.
    keeps_asking = False

    def initialize(self, site: Site) -> None:
        self.site = site

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.clear_header("Date")
        self.set_header("Content-Security-Policy", pages.security_policy())
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def compute_etag(self) -> None:
        return None

    def prepare(self) -> None:
        request, hub, origins = self.request, self.site.hub, self.site.address.origins
        token = self.path_kwargs.get("token", "")
        known = hub.file.read().find(token)
        if not self.site.rations.take((request.remote_ip, known and known.token)):
            raise HTTPError(429)
        # Another site's page can be made to call this server by that site's name, or from that site's origin.
        is_ours = request.headers.get("Host", "").casefold() in {urlsplit(origin).netloc for origin in origins}
        if not is_ours or request.headers.get("Origin", self.site.address.base) not in origins:
            raise HTTPError(403)
        if not token:
            return
        if known is None or not request.path.startswith(known.path):
            raise HTTPError(404)
        hub.follow()
        view = hub.view_of(known)
        if not view:
            # One that was made while the campaign can't be read is not known to be dead.
            raise HTTPError(404 if token in hub.views else 503)
        self.link: Link = known
        self.view: str = view

    def get(self, **_: str) -> Any:
        raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        if status_code == 429:
            self.set_header("Retry-After", "1")
        self.tell(_WORDS.get(status_code, _TROUBLE))

    def tell(self, words: str) -> None:
        live = self.keeps_asking and self.get_status() != 403
        self.finish(pages.whole("notice", pages.render("notice", words=words), live))

    def log_exception(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Tornado would log the address, which holds the link."""
        if isinstance(error, Exception) and not isinstance(error, HTTPError | Refusal):
            faults.report(error, "a player's page")


class Page(Guarded):
    keeps_asking = True

    def get(self, **_: str) -> None:
        if self.request.query != "successor":
            self.finish(pages.whole("table" if self.link.is_table else "player", self.view))
        elif link := self.site.hub.successors_link(self.link):
            self.redirect(link.path)
        else:
            raise HTTPError(404)


class Join(Guarded):
    """Where the TV's code is typed."""

    def get(self, **_: str) -> None:
        self._ask(refused=False)

    def post(self) -> None:
        if link := self.site.lock.open(self.get_body_argument("code", ""), self.get_body_argument("form", "")):
            self.redirect(link.path, status=303)
        else:
            self.set_status(403)
            self._ask(refused=True)

    def _ask(self, refused: bool) -> None:
        self.finish(pages.whole("join", pages.render("join", refused=refused, form=new_token()), live=False))


class Answer(Guarded):
    async def post(self, **_: str) -> None:
        try:
            sent = json.loads(self.request.body)
        except (ValueError, RecursionError):
            raise HTTPError(400) from None
        if not (isinstance(sent, dict) and isinstance(sent.get("ticket"), int) and isinstance(sent.get("dice"), str)):
            raise HTTPError(400)
        try:
            await self.site.hub.answer(self.link, sent["ticket"], sent["dice"])
        except Declined as declined:
            self.set_status(declined.status)
            self.tell(str(declined))
        else:
            self.tell("")
            self.site.on_step()

    def tell(self, words: str) -> None:
        self.finish({"said": words})


class Events(Guarded):
    """A stream of server-sent events."""

    def initialize(self, site: Site) -> None:
        super().initialize(site)
        self._shown, self._unsent, self._over = "", 0, asyncio.Event()

    async def get(self, **_: str) -> None:
        hub = self.site.hub
        theirs = sum(stream.link.token == self.link.token for stream in hub.streams)
        if theirs >= limits.STREAMS_FOR_A_LINK or len(hub.streams) >= limits.STREAMS:
            raise HTTPError(429)
        self.set_header("Content-Type", "text/event-stream")
        self.show(self.view)
        hub.streams.append(self)
        self.site.on_company()
        try:
            for _beat in range(limits.STREAM_SECONDS // HEARTBEAT_SECONDS):
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._over.wait(), HEARTBEAT_SECONDS)
                    break
                self._send("beat", "")
        finally:
            hub.streams.remove(self)
            self.site.on_company()

    def show(self, view: str) -> None:
        if view != self._shown:
            self._shown = view
            self._send("view", view)

    def shut_out(self) -> None:
        self._send("gone", pages.render("notice", words=_WORDS[404]))
        self._over.set()

    def on_connection_close(self) -> None:
        self._over.set()

    def _send(self, event: str, html: str) -> None:
        """A page that has stopped reading is let go, and gets the whole view when it comes back."""
        if self._unsent >= _MOST_UNSENT:
            self._over.set()
        if not self._over.is_set():
            self._unsent += 1
            self.write(f"event: {event}\ndata: {json.dumps(html)}\n\n")
            self.flush().add_done_callback(self._sent)

    def _sent(self, sending: "asyncio.Future[None]") -> None:
        self._unsent = 0
        if sending.cancelled() or sending.exception():
            self._over.set()


def application(site: Site) -> Application:
    link, given = r"/[pt]/(?P<token>[\w-]{1,64})", {"site": site}
    paths = {"/": Join, link: Page, f"{link}/events": Events, f"{link}/answer": Answer}
    routes: Any = [(path, handler, given) for path, handler in paths.items()]
    return Application(routes, default_handler_class=Guarded, default_handler_args=given, log_function=lambda _: None)
