"""Handing out the links: a QR code for each player in turn, and then the TV's code."""

from aftermath.engine.state.character import Character
from aftermath.engine.text import listed, masked
from aftermath.sharing import addresses, limits, links, qr
from aftermath.tui.drawing.styled import Row, beside, box, dim, filled, fit, padded, styled, wrap
from aftermath.tui.prompts.prompt import Prompt
from aftermath.tui.prompts.questions import Choosing
from aftermath.tui.sharing import Sharing
from aftermath.tui.state import ScreenState

_FORWARD, _BACK = ("right", "down", "tab", "space", "j"), ("left", "up", "shift+tab", "k")
_OWN_KEYS = ("a", "c", "x", "s", "o")
_LEAST_WORDS = 24


class SharePage(Prompt):
    waits = covers = True
    title = "Sharing "

    def __init__(self, ui: ScreenState, sharing: Sharing) -> None:
        super().__init__(ui)
        self.sharing = sharing
        # This machine's other addresses, each with its adapter. A tunnel is pointed at the one in use.
        here = sharing.address
        found = {} if here.url else addresses.on_the_local_network()
        self.others = {host: masked(adapter) for host, adapter in found.items() if host != here.host}
        # `x` or `s`, while it waits for Enter.
        self.pending = ""
        self._arrive()

    @property
    def _seats(self) -> list[Character | None]:
        """None is the TV."""
        return [*links.seated(self.ui.view), None]

    @property
    def _seat(self) -> Character | None:
        seats = self._seats
        return seats[min(self.at, len(seats) - 1)]

    def _arrive(self) -> None:
        with self.sharing.file.changing() as kept:
            kept.of(self._seat)
            if self._seat is None and not kept.live_code and None not in self.sharing.status.connected:
                kept.renew_code()

    def keys(self) -> dict[str, str]:
        if self.pending:
            return {"Enter": "confirm", "Esc": "close"}
        code = {"c": "new code"} if self._seat is None else {}
        others = {"o": "address"} if self.others else {}
        answers = "answers off" if self.sharing.file.read().answering else "answers on"
        return {"←→": "next", **code, **others, "x": "revoke", "a": answers, "s": "stop", "Esc": "close"}

    def takes(self, key: str) -> bool:
        return key.casefold() in (*_FORWARD, *_BACK, *_OWN_KEYS)

    def press(self, key: str) -> None:
        key, self.pending = key.casefold(), ""
        if key in ("x", "s"):
            self.pending = key
        elif key == "o":
            self._offer_addresses()
        elif key in (*_FORWARD, *_BACK):
            self.at = (self.at + (1 if key in _FORWARD else -1)) % len(self._seats)
            self._arrive()
        else:
            with self.sharing.file.changing() as kept:
                if key == "a":
                    kept.answering = not kept.answering
                elif self._seat is None:
                    kept.renew_code()

    def _offer_addresses(self) -> None:
        def move(host: str) -> None:
            self.ui.actions.share(f"{host} {self.sharing.address.port}")

        if self.others:
            self.ui.prompt = Choosing(self.ui, "Share at", "Every link changes.", self.others, move)

    def enter(self) -> None:
        pending, self.pending = self.pending, ""
        if pending == "s":
            self.ui.stop_sharing()
            return
        self.ui.prompt = self
        if pending == "x":
            with self.sharing.file.changing() as kept:
                kept.revoke(self._seat)
            self._arrive()
            self.ui.message = "The old link no longer works. This is the new one.", "accent"
        elif self._seat is None:
            self.ui.prompt = None
        else:
            self.press(_FORWARD[0])

    def cover(self, width: int, height: int) -> list[Row]:
        status, kept = self.sharing.status, self.sharing.file.read().model_copy(deep=True)
        if not status.base:
            return box("Sharing", padded([dim("Starting…")]), width, height)
        address = status.base + kept.of(self._seat).path
        code = qr.cells(address)
        fits = len(code) <= height and len(code[0]) + _LEAST_WORDS <= width
        left = len(code[0]) if fits else 0
        lines = self._words(address, kept, fits)
        rows = [row for line in lines for row in wrap(line, width - left - 4)]
        right = box(f"Sharing {self.at + 1}/{len(self._seats)}", padded(rows), width - left, height)
        drawn = [tuple((qr.LOWER_HALF, f"qr{upper}{lower}") for upper, lower in row) for row in code if fits]
        return beside([fit(row, left) for row in filled(drawn, height)], right)

    def _words(self, address: str, kept: links.Links, fits: bool) -> list[Row]:
        seat, status = self._seat, self.sharing.status
        is_open = (seat and seat.id) in status.connected
        name = seat.name if seat else "The TV"
        lines: list[Row] = [((name, "heading"), (" is connected", "good") if is_open else (" is not connected", "dim"))]
        if seat is None and kept.live_code:
            minutes = limits.CODE_SECONDS // 60
            lines += [(), styled("On the TV, open"), styled(status.base, "accent")]
            lines.append((("and type ", "plain"), (kept.code, "heading")))
            lines.append(dim(f"It works once, within {minutes} minutes."))
        elif seat is None:
            lines += [(), styled("The last code is spent. Press c for another.")]
        elif fits:
            lines += [(), styled("Scan this with a phone on the same network.")]
        lines += [(), dim(address), ()]
        if self.others:
            lines.append(styled(f"If it does not open, press o to try {listed(self.others, 'or', most=3)}."))
        lines += [] if fits else [styled("The QR code needs a larger window.", "warn")]
        lines.append(styled(f"Players {'can' if kept.answering else 'cannot'} enter their own dice."))
        lines.append(dim("It is not encrypted, so use a network that you trust."))
        asked = {"x": f"Enter shuts out {name}'s link, and makes a new one.", "s": "Enter stops sharing."}
        notice = (asked[self.pending], "warn") if self.pending else self.ui.message or (status.trouble, "danger")
        return [*lines, (), styled(masked(notice[0]), notice[1])]
