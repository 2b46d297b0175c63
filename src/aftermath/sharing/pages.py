"""The pages as HTML. The templates escape every value, and are given only what the allow-list lets through."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from tornado.template import Loader

from aftermath.engine.declare.pieces import Gauge

_FOLDER = Path(__file__).with_name("templates")
_LOADER = Loader(str(_FOLDER), namespace={"Gauge": Gauge})


@cache
def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def render(template: str, **values: Any) -> str:
    return _LOADER.load(f"{template}.html").generate(**values).decode()


@cache
def warning(is_shown: bool) -> str:
    return render("warning", is_shown=is_shown)


def whole(kind: str, view: str, live: bool = True) -> str:
    """A page around a view. Its style and script are in it, so there is nothing else to fetch."""
    return render("page", kind=kind, view=view, style=_asset("page.css"), script=_asset("page.js") if live else "")


@cache
def security_policy() -> str:
    """No style or script runs but the page's own, and it talks to nobody but this server."""
    style, script = (
        base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode() for name in ("page.css", "page.js")
    )
    return (
        f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; connect-src 'self'; "
        "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
