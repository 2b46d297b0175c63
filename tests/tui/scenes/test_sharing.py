import re
import socket
import time
from urllib.request import urlopen

import pytest

from aftermath.sharing import addresses, qr


def until(screen, text):
    for _ in range(2_000):
        screen.act(screen.app.scene.poll)
        if text in " ".join(screen.text.split()):
            return
        time.sleep(0.01)
    raise AssertionError(screen.text)


def link_of(screen, name):
    links = screen.ui.sharing.file.read()
    return links.base + links.of(name and screen[name]).path


@pytest.fixture
def sharing(duo, show):
    screen = show(duo)
    screen.type(":share 127.0.0.1 0<enter>")
    until(screen, "Oda is not connected")
    return screen


def test_one_key_shows_each_players_code_in_turn_and_then_the_tvs(sharing):
    theme, drawn = sharing.app.palette, [row[:37] for row in sharing.app.scene.frame(80, 24)[1:20]]
    assert {text for row in drawn for text, _ in row} == {"▄"}
    styles = [[theme.style(name, colour=False) for _, name in row] for row in drawn]
    dark = [[(each.bgcolor.name == "#000000", each.color.name == "#000000") for each in row] for row in styles]
    assert dark == qr.cells(link_of(sharing, "Oda"))
    assert "Tam is not connected" in sharing.type("<enter>")
    assert re.search(r"and type \d{6}", sharing.type("<right>"))
    sharing.type("s<enter>")
    assert "Sharing has stopped" in sharing.text
    sharing.type("ps<enter>")
    until(sharing, "Oda is not connected")


def test_the_other_addresses_are_offered(duo, show, monkeypatch):
    monkeypatch.setattr(addresses, "on_the_local_network", lambda: {"10.9.9.9": "wg0", "127.0.0.1": "Wi-Fi"})
    screen, moves = show(duo), []
    screen.type(":share 127.0.0.1 0<enter>")
    until(screen, "10.9.9.9")
    screen.ui.actions.share = moves.append
    assert "wg0" in screen.type("o1")
    screen.type("<enter>")
    assert moves == ["10.9.9.9 0"]


def test_the_header_shows_who_is_connected(sharing):
    sharing.type("<escape>")
    assert "⇄ 0" in sharing.rows[0]
    with urlopen(link_of(sharing, "Tam") + "/events"), urlopen(link_of(sharing, None) + "/events"):
        until(sharing, "⇄ Tam TV")
    until(sharing, "⇄ 0")


def test_revoking_waits_for_enter_and_answers_can_be_switched_off(sharing):
    link = link_of(sharing, "Oda")
    sharing.type("x<pause>a")
    assert (link_of(sharing, "Oda"), "cannot enter their own dice" in sharing.text) == (link, True)
    sharing.type("x<enter>")
    assert link_of(sharing, "Oda") != link


def test_sharing_goes_on_through_a_rename(sharing):
    link = link_of(sharing, "Oda")
    sharing.type("<escape>:rename Another<enter>")
    until(sharing, "⇄ 0")
    with urlopen(link) as page:
        assert b"Oda" in page.read()


def test_a_taken_port_says_how_to_choose_another(duo, show):
    screen = show(duo)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        screen.type(f":share 127.0.0.1:{taken.getsockname()[1]}<enter>")
        until(screen, "another program has that port")
    assert (screen.ui.sharing, screen.ui.prompt) == (None, None)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1", "2<enter>"),
        ("", "12<enter>"),
        ("", "r"),
        ("r", "<enter>"),
        (":12", "<enter>"),
        ("", ":12<enter>"),
        ("", "fail<enter>"),
    ],
)
def test_a_players_answer_never_redirects_the_gms(duo, show, before, after):
    duo.play("hit Tam 10", "hit Oda 11")
    screen = show(duo)
    screen.type(before)
    duo.table.answer_for("Oda", duo.table.view.campaign.owed[0], "dice 3")
    screen.act(screen.app.scene.poll)
    assert "Oda's player has just answered that roll" in " ".join(screen.type(after).split())
    assert [item.roller(screen.ui.view).name for item in screen.ui.view.campaign.owed] == ["Tam"]
    screen.type("2<enter>")
    assert screen.ui.view.campaign.owed == []


def test_an_undo_pressed_just_as_a_player_answers_asks_again(duo, show):
    duo.play("hit Oda 11")
    screen = show(duo)
    duo.table.answer_for("Oda", duo.table.view.campaign.owed[0], "dice 3")
    screen.act(screen.app.scene.poll)
    assert ("Undo again" in screen.type("u"), screen.ui.shown) == (True, None)
    screen.type("u")
    assert screen.ui.shown.kind == "trauma"


def test_a_roll_that_a_players_answer_raises_does_not_take_the_place_of_the_one_shown(duo, show):
    duo.play("set Oda health=0", "heal Oda 1", "hit Tam 10")
    screen = show(duo)
    duo.table.answer_for("Oda", duo.table.view.campaign.owed[1], "dice 2")
    screen.act(screen.app.scene.poll)
    screen.type("3<enter>")
    assert [item.kind for item in screen.ui.view.campaign.owed] == ["scar"]
