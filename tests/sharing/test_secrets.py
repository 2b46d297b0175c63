import re

import pytest

from aftermath import rules
from tests.sheets import typed_fields

# Each public line, and the secrets that one of the two campaigns has before it.
EVENING = [
    ([], "add Oda health=10 toughness=8/8"),
    (["npc Lurker x2 health=5 toughness=6 hidden=yes"], "add Tam health=9 toughness=7 healing=2 kits=surgeon"),
    (["note @Oda Owes the ferryman."], None),
    ([], "npc {stranger} health=9 toughness=6"),
    (["expose Tam wound-rot", "tag Oda cursed"], "fight"),
    (["initiative lurker* 30"], "initiative party,{stranger_name} 5"),
    (["rule npc-dice=ask", "hit lurker1 5", "3"], "hit Oda 11{cause}"),
    ([], "3"),
    (["hit lurker2 5", "3"], "stabilize Oda by=Tam"),
    (["remove lurker*"], "next"),
    ([], "12"),
    ([], "end"),
    ([], "care Oda"),
    ([], "12"),
    (["note The rot is coming."], "2"),
    ([], "5"),
]
PLAIN = {"stranger": "Pedlar", "stranger_name": "Pedlar", "cause": ""}
SECRET = {"stranger": "Duke alias=Pedlar", "stranger_name": "Duke", "cause": ' "the Duke\'s blade"'}


ANY_GAME = [
    ([], "add Oda {sheet}"),
    (["add Spy {sheet} hidden=yes"], "add Tam {sheet}"),
    (["npc Lurker {sheet} hidden=yes", "field doom", "set Oda doom=3"], "npc {stranger} {sheet}"),
    (["note @Oda Owes the ferryman."], "fight"),
    (["hit Lurker 1"], "hit Oda 1{cause}"),
    (["remove Lurker"], "end"),
    (["condition curse damage=1 every=2d", "tag Oda curse 9d", "alarm 5d"], "camp Oda,Tam food=3d"),
    (["tag Tam watched 9d"], "wait 2h"),
    ([], "kill Tam{cause}"),
]


def test_every_byte_sent_is_the_same_with_and_without_secrets(start, serve):
    sent = sent_both_ways(start, serve, "steel-age", EVENING)
    assert sent[0] == sent[1]
    assert all(text in str(sent[0]) for text in ("Pedlar", "Scars Test", "saved by Tam", "data-ticket"))


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_no_game_sends_a_byte_of_a_secret(start, serve, system):
    sent = sent_both_ways(start, serve, system, ANY_GAME)
    assert sent[0] == sent[1]
    assert all(text in str(sent[0]) for text in ("Pedlar", "Oda is hurt", "Food 3d", "Died on"))


def sent_both_ways(start, serve, system, evening):
    sent = []
    for words in (PLAIN, SECRET):
        session = start(system)
        turns = [[*(secrets if words is SECRET else ()), *filter(None, [line])] for secrets, line in evening]
        turns = [[line.format(sheet=typed_fields(system), **words) for line in lines] for lines in turns]
        session.play(*turns[0], *turns[1])
        session.path = session.table.rename("The Road")
        session.reopen()
        server, heard = serve(session), []
        links = [server.table, *server.players.values()]
        streams = [server.listen(link) for link in links]
        for lines in turns[2:]:
            for each in lines:
                session.play(each)
                # A fetch makes the server catch up, so that no two steps reach the streams as one.
                server.fetch(server.table)
            heard += [server.fetch(link) for link in links]
        session.play("tell The end.")
        for stream in streams:
            while "The end." not in (event := stream.next())[1]:
                heard.append(event)
        server.stop()
        session.path = session.table.rename(f"Done {len(sent)}")
        session.reopen()
        sent.append(heard)
    return sent


def test_a_name_stays_text_and_nothing_is_fetched_from_elsewhere(start, serve):
    name = "<script>alert(1)</script>"
    session = start("steel-age", f'add "{name}" health=9 toughness=8', f"tell {name}", f'hit party 9 "{name}"', "3")
    session.play(f'cause party "{name}" public=yes')
    server = serve(session)
    for link in (server.table, server.players[name]):
        _, headers, page = server.fetch(link)
        assert (name in page, "&lt;script&gt;alert(1)" in page) == (False, True)
        assert re.findall(r'(?:src|href|action)="(?!data:)|url\(|@import', page) == []
        assert dict(headers)["Content-Security-Policy"].startswith("default-src 'none'")
