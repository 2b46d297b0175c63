"""Runs the manual's examples: one new campaign for each page, block after block."""

import re
from pathlib import Path

import pytest

from aftermath.reports import status
from docs import generate

ROOT = Path(__file__).parent.parent
EXAMPLE = re.compile(r"^```aftermath ([\w-]+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text(encoding="utf-8"))], ids=lambda page: page.name
)
def test_the_examples_print_what_the_manual_shows(page, start):
    sessions = {}
    for system, block in EXAMPLE.findall(page.read_text(encoding="utf-8")):
        if system not in sessions:
            sessions[system] = start(system)
        session, printed = sessions[system], ""
        for line in block.splitlines():
            if line.startswith("> "):
                printed = "\n".join([session.play(line[2:]), *status.owed_lines(session.table.view)])
            else:
                assert line in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_is_up_to_date():
    for name, text in generate.pages().items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == text, "run make docs"
