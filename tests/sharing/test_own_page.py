import html
import re
from random import Random

import pytest

from aftermath import rules
from aftermath.engine.declare.pieces import plain
from aftermath.reports import card, player, players
from aftermath.sharing.hub import Hub
from aftermath.sharing.links import LinkFile, seated
from tests.lines import random_line
from tests.sheets import typed_fields


def pages_of(session):
    """The words on each player's page, by name."""
    file, party = LinkFile(session.path), seated(session.table.view)
    with file.changing() as links:
        tokens = {each.name: links.of(each).token for each in party}
    hub = Hub(session.table, file)
    hub.follow()
    assert hub.views, hub._failure
    words = {name: html.unescape(re.sub("<.*?>", "", hub.views[token])) for name, token in tokens.items()}
    return {name: " ".join(text.split()) for name, text in words.items()}


def missing_lines(session):
    pages, view = pages_of(session), session.table.view
    known = player.without_secrets(view)
    lines = [(hero.name, each) for hero in seated(view) for each in card.of(known, known[hero.id])]
    own = [(name, " ".join(plain(each.pieces).split())) for name, each in lines if each.reader != "gm"]
    assert own
    return [text for name, text in own if text not in pages[name]]


def test_each_line_of_a_card_that_is_no_secret_is_on_their_page(demo):
    assert missing_lines(demo) == []
    calm(demo)
    demo.play("camp party food=3d")
    assert missing_lines(demo) == []


def test_random_play_breaks_no_page_and_names_no_secret(demo):
    sheet, random = typed_fields(demo.table.game.system), Random(3)
    demo.play(f"npc Zyxhidden {sheet} hidden=yes", f"add Zyxtrue {sheet} alias=Stranger", "condition zyxrot damage=1")
    demo.play("tag party zyxrot")
    for _ in range(60):
        line = random_line(demo.table.view, random)
        reveals = line.split()[0] in ("add", "npc", "set", "condition", "tell") or "public" in line
        if not reveals and demo.attempt(line):
            assert "zyx" not in str([*pages_of(demo).values()]).casefold(), line


def calm(session):
    """Ends a demo's fight, with nothing owed."""
    session.attempt("end npcs=leave")
    for holder, _ in session.table.view.holders():
        session.play(f'remove "{holder.name}"')
    while owed := session.table.view.campaign.owed:
        words = "pass", *dict(owed[0].question(session.table.view).choices), "roll"
        assert any(map(session.attempt, [f"settle {owed[0].id} {word}" for word in words]))


def test_an_injury_has_its_place_its_next_step_and_its_length(start):
    lines = "add Ysolde vigor=18 morale=14", "add Perrin vigor=9 morale=9 field-medicine=4 alias=Leech"
    session = start("heroes-bane", *lines, "injure Ysolde 5 part=legs type=piercing", "tend Ysolde")
    pages = pages_of(session)
    for text in ("piercing 5 (legs)", "Stabilize by Leech", "for you Leech: Stabilize for Ysolde"):
        assert text in pages["Ysolde"]
    assert re.search(r"Healing 0/\d+ days", pages["Ysolde"])
    assert ("Perrin" in pages["Ysolde"], "For: piercing 5 (legs)" in pages["Perrin"]) == (False, True)


def test_their_forecast_leaves_out_a_poison_that_has_yet_to_show(duo):
    duo.play("hit Oda 6", "burden Oda debt 40 marks")
    before = pages_of(duo)
    assert all(text in before["Oda"] for text in ("Recovery: fit on day", "Wounded: +1 Fatigue", "debt: 40 marks"))
    assert "40 marks" not in before["Tam"]
    duo.play("expose Oda wound-rot", "npc Lurker health=0/5 toughness=9 hidden=yes")
    assert pages_of(duo) == before


def test_a_public_condition_says_what_it_does_and_for_how_long(duo):
    duo.play("condition burning damage=1d4 public=yes", "fight", "tag Oda burning 3r")
    assert "burning 3r, 1d4 damage a round" in pages_of(duo)["Oda"]


def test_a_public_timer_says_when_it_falls_due(start):
    session = start("cairn", "add Moss health=2 str=9", "hit Moss 4", "fail")
    assert "09:00: not stabilized in time, and DIES" in pages_of(session)["Moss"]


def test_a_madness_is_theirs_to_read_once_it_is_public(start):
    session = start("heroes-bane", "add Ila vigor=9 morale=9", "madness Ila permanent voices")
    session.play("madness Ila trauma moths public=yes")
    assert [word in pages_of(session)["Ila"] for word in ("voices", "Trauma: moths")] == [False, True]
    session.play(f"cause Ila public=yes entry={session.character('Ila').madness[0].entry}")
    assert "Permanent Madness: voices" in pages_of(session)["Ila"]


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_page_becomes_a_memorial_and_leads_to_their_successor(start, serve, system):
    session = start(system, f"add Oda {typed_fields(system)}")
    server = serve(session)
    onward = f"{server.players['Oda']}?successor"
    session.play("kill Oda rockfall public=yes", f"add Wick {typed_fields(system)}")
    memorial = re.search('class="memorial">(.*?)</section>', server.view("Oda"), re.DOTALL)[1]
    assert ("rockfall" in memorial, "progress" in memorial, server.fetch(onward)[0]) == (True, False, 404)
    session.play("successor Oda Wick")
    assert "Go on as Wick" in server.view("Oda")
    wicks = dict(server.fetch(onward)[1])["Location"]
    assert "<h1>Wick</h1>" in server.fetch(wicks)[2]
    with LinkFile(session.path).changing() as links:
        links.revoke(session.character("Wick"))
    assert [server.fetch(link)[0] for link in (wicks, onward)] == [404, 404]


def test_a_successor_is_one_of_the_party(duo):
    duo.play("kill Oda", "npc Rat health=1 toughness=1")
    assert "has no page" in duo.refused("successor Oda Rat")


def test_the_tv_has_the_camp_the_watch_and_who_healed_and_dates_old_news(duo):
    duo.play("hit Oda 6", "camp party food=9d", "camp Oda,Tam watch=yes", "wait 15h")
    assert dict(players.look(duo.table).camp).items() >= {"On watch": "Oda", "Food 8d": "everyone"}.items()
    duo.play("camp party watch=no", "wait 2d", "tell Snow falls.")
    seen = players.look(duo.table)
    assert (seen.news[-2:], seen.fresh, dict(seen.camp)["Regaining Health"]) == (
        ["Day 1: Oda is hurt", "Snow falls."],
        1,
        "Oda",
    )
    duo.play("wait 5d", "wait 1d")
    assert not {"Regaining Health", "Back to full Health"} & dict(players.look(duo.table).camp).keys()


def test_foes_leave_an_hour_after_their_fight_and_the_rest_are_marked(duo):
    sides = {"Rat": "foe", "Mule": "ally", "Captive": "neutral"}
    duo.play(*(f"npc {name} health=4 toughness=4 side={side}" for name, side in sides.items()), "fight", "end")
    staying = {"Mule": "ally, unhurt", "Captive": "neutral, unhurt"}
    assert dict(players.look(duo.table).others) == staying | {"Rat": "unhurt"}
    duo.play("wait 2h")
    assert dict(players.look(duo.table).others) == staying
