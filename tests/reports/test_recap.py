import pytest
from markdown_it import MarkdownIt

from aftermath.engine.text import quote
from aftermath.reports import recap

AWKWARD = {
    "<script>": "&lt;script&gt;",
    "a|b*c*": "a|b*c*",
    "[x](y) `z` &amp;": "[x](y) `z` &amp;amp;",
    "1. _a_ #": "1. _a_ #",
}


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(("name", "as_html"), AWKWARD.items())
def test_a_name_stays_text_in_both_recaps(duo, name, as_html, public):
    duo.play(f"add {quote(name)} health=5 toughness=5", f"hit {quote(name)} 30 {quote(name)}")
    rendered = MarkdownIt("commonmark").enable("table").render(recap.export(duo.table, "markdown", public))
    for page in (rendered, recap.export(duo.table, "html", public)):
        assert f"<h3>{as_html}</h3>" in page
        assert f"{as_html} joined" in page
        assert "<script" not in page


@pytest.mark.parametrize("public", [False, True])
def test_the_last_evening_leaves_out_the_earlier_ones_and_keeps_the_scars(duo, public):
    duo.play("scar Oda mind", "fight", "end")
    later = duo.table.now() + 7 * 3600
    duo.table.now = lambda: later
    duo.play("kill Tam")
    whole, evening = (recap.export(duo.table, "markdown", public, each) for each in (False, True))
    assert ("fought" in whole, "fought" in evening) == (True, False)
    assert "maximum Mind" in evening.split("## The company")[1]
    assert "Tam" in evening.split("## Memorial")[1]


def test_a_link_stays_whole_in_markdown(duo):
    duo.play("tell See https://x.org/~gm/_map_?a=1&b=2.")
    assert 'href="https://x.org/~gm/_map_?a=1&amp;b=2"' in MarkdownIt().render(recap.export(duo.table, "markdown"))


def test_the_page_is_self_contained(duo):
    page = recap.export(duo.table, "html")
    assert not any(reach in page for reach in ("src=", "href=", "url(", "@import"))
