"""Who may open which page. It is kept apart from the campaign, so that no export, backup or undo touches it.

The app and the command line change the file, and the server follows it.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError, model_validator

from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character, identity
from aftermath.engine.state.model import Model
from aftermath.reports import player
from aftermath.sharing import limits
from aftermath.store import paths
from aftermath.store.userfiles import textfiles

_TOKEN_BYTES = 16


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


class Link(Model):
    token: str
    # Their character's, or empty for the table's page.
    identity: str = ""
    # It takes the place of one that the GM shut out.
    is_reissued: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_version_2(cls, saved: Any) -> Any:
        if isinstance(saved, dict) and "who" in saved:
            who = saved["who"]
            return {"token": saved.get("token"), "identity": identity(who, saved.get("added_as", "")) if who else ""}
        return saved

    @property
    def is_table(self) -> bool:
        return not self.identity

    @property
    def path(self) -> str:
        return f"/{'t' if self.is_table else 'p'}/{self.token}"

    def character(self, view: Play) -> Character | None:
        found: Character | None = None if self.is_table else view.cast.identified(self.identity)
        return found if found and player.may_have_a_page(found) else None


class Links(Model):
    links: list[Link] = []
    answering: bool = True
    # For the next server to start, so that a page left open since before then can't answer a later roll.
    first_ticket: int = 0
    # The code for the TV, and when it runs out, in seconds since 1970.
    code: str = ""
    code_until: float = 0
    # What the links last began with; and the address, port and tunnel that the app was told to use.
    base: str = ""
    chosen: tuple[str, int | None, str] = ("", None, "")

    def find(self, token: str) -> Link | None:
        """In a time that says nothing of how near a guess was."""
        found = [link for link in self.links if secrets.compare_digest(link.token.encode(), token.encode())]
        return found[0] if found else None

    def of(self, character: Character | None) -> Link:
        """That character's, or the table's. It is made if there is none."""
        wanted = character.identity if character else ""
        for link in self.links:
            if link.identity == wanted:
                return link
        self.links.append(Link(token=new_token(), identity=wanted))
        return self.links[-1]

    def revoke(self, character: Character | None) -> None:
        link = self.of(character)
        link.token, link.is_reissued = new_token(), True

    @property
    def live_code(self) -> str:
        return self.code if time.time() < self.code_until else ""

    def renew_code(self) -> None:
        self.code = f"{secrets.randbelow(10**limits.CODE_DIGITS):0{limits.CODE_DIGITS}}"
        self.code_until = time.time() + limits.CODE_SECONDS


def seated(view: Play) -> list[Character]:
    """Those who are handed a link, by arrival."""
    return sorted(filter(player.may_have_a_page, view.cast.on_table), key=lambda each: each.id)


def folder_of(campaign: Path) -> Path:
    """Among its backups, which a rename moves and a later campaign of the same name does not inherit."""
    folder = paths.backups_of(campaign) / ".sharing"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Can't make {folder}: {error.strerror}. Check its folder.") from None
    return folder


class LinkFile:
    def __init__(self, campaign: Path) -> None:
        self.path = folder_of(campaign) / "links.json"
        self._stamp: object = None
        self._links = Links()

    def read(self) -> Links:
        """Only to read. It is the same object until the file changes."""
        try:
            status = self.path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
            if stamp != self._stamp:
                self._links, self._stamp = Links.model_validate_json(self.path.read_bytes()), stamp
        except FileNotFoundError:
            if self._stamp:
                self._links, self._stamp = Links(), None
        except (OSError, ValidationError):
            raise Refusal(f"Can't read {self.path}. Delete it, and hand out new links.") from None
        return self._links

    @contextmanager
    def changing(self) -> Iterator[Links]:
        links = self.read().model_copy(deep=True)
        yield links
        if links != self._links:
            textfiles.write(self.path, links.model_dump_json())
