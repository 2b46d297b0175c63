import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from aftermath.engine.refusal import Refusal
from aftermath.sharing import addresses, limits

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def run(*arguments):
    return subprocess.run([sys.executable, "-m", "aftermath", *arguments], capture_output=True, text=True, timeout=60)


def test_a_wrong_link_host_or_origin_is_refused(fallen, serve):
    server = serve(fallen)
    link, body = server.players["Oda"], json.dumps({"ticket": server.ticket("Oda"), "dice": "3"})
    assert server.fetch(link)[0] == server.fetch(link, Host=f"localhost:{server.port}")[0] == 200
    for wrong in (link[:-1], link + "x", link.replace("/p/", "/t/"), link[:-1] + "/events", "/favicon.ico"):
        assert server.fetch(wrong)[0] == 404
    for headers in ({"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}):
        statuses = [server.fetch(each, **headers)[0] for each in (link, f"{link}/events", "/")]
        assert [*statuses, server.fetch(f"{link}/answer", body, **headers)[0]] == [403] * 4
    assert server.fetch(f"{server.table}/answer", body)[0] == 403
    fallen.table.refresh()
    assert len(fallen.owed) == 1


def test_a_tunnels_address_is_let_in_and_begins_the_links(duo, serve):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = serve(duo, "--url", "https://Table.example.org:443/", port=port)
    assert server.table.startswith("https://table.example.org/t/")
    assert server.fetch(server.table, Host="table.example.org", Origin="https://table.example.org")[0] == 200


def test_a_body_over_the_limit_or_of_another_shape_changes_nothing(fallen, serve):
    server = serve(fallen)
    padded = json.dumps({"ticket": server.ticket("Oda"), "dice": "3"}).ljust(limits.BODY_BYTES + 1)
    for body in (padded, "[" * 1000, "[]", '{"ticket": "1", "dice": 3}', b"\xff"):
        assert server.fetch(f"{server.players['Oda']}/answer", body)[0] == 400
    fallen.table.refresh()
    assert len(fallen.owed) == 1


def test_a_flood_of_wrong_links_does_not_starve_a_right_one(duo, serve):
    server = serve(duo)
    statuses = {server.fetch("/p/wrong")[0] for _ in range(limits.BURST * 4)}
    assert (statuses, server.fetch(server.players["Oda"])[0]) == ({404, 429}, 200)


def test_a_link_has_only_so_many_streams(duo, serve):
    server = serve(duo)
    statuses = [server.listen(server.players["Oda"]).status for _ in range(limits.STREAMS_FOR_A_LINK + 1)]
    assert statuses == [200] * limits.STREAMS_FOR_A_LINK + [429]
    assert server.listen(server.players["Tam"]).status == 200


def test_the_tvs_code_works_once(duo, serve):
    server = serve(duo)
    status, headers, _ = server.fetch("/", f"code={server.code}", **FORM)
    assert (status, server.table.endswith(dict(headers)["Location"])) == (303, True)
    assert server.fetch("/", f"code={server.code}", **FORM)[0] == 403


def test_a_form_sent_twice_counts_once_and_lets_nobody_else_in(duo, serve):
    server = serve(duo)
    assert {server.fetch("/", "code=1&form=tv", **FORM)[0] for _ in range(limits.CODE_GUESSES)} == {403}
    forms = ("tv", "tv", "another", "")
    assert [server.fetch("/", f"code={server.code}&form={form}", **FORM)[0] for form in forms] == [303, 303, 403, 403]


def test_wrong_guesses_spend_the_code_until_the_gm_makes_another(duo, serve):
    server = serve(duo)
    for guess in [*["", "é"], *range(limits.CODE_GUESSES - 2), server.code]:
        assert server.fetch("/", f"code={guess}".encode(), **FORM)[0] == 403
    code = run("links", "--code").stdout.split("and type ")[1][: limits.CODE_DIGITS]
    assert server.fetch("/", f"code={code}", **FORM)[0] == 303


def test_links_last_through_a_restart_and_a_rename_but_not_for_a_namesake(start, serve):
    session = start("steel-age", "add Oda health=9 toughness=8")
    first = serve(session)
    first.stop()
    session.path = session.table.rename("Another name")
    session.reopen()
    second = serve(session, port=first.port)
    assert (second.players, second.table) == (first.players, first.table)
    session.play("undo", "add Isa health=9 toughness=8")
    assert second.fetch(second.players["Oda"])[0] == 404


def test_a_revoked_link_is_shut_out_at_once_and_no_other_is(duo, serve):
    server = serve(duo)
    stream = server.listen(server.players["Oda"])
    stream.next()
    listing = run("links", "--revoke", "oda").stdout
    assert (stream.next()[0], server.fetch(server.players["Oda"])[0]) == ("gone", 404)
    assert (server.players["Oda"] in listing, server.players["Tam"] in listing) == (False, True)


def test_no_link_is_in_an_export_or_in_what_the_server_prints(duo, serve):
    server = serve(duo)
    token = server.players["Oda"].rpartition("/")[2]
    server.fetch(f"/p/{token}/nothing"), server.fetch(f"/p/{token}/answer", "x" * 2000)
    server.stop()
    assert token not in server.printed + run("export").stdout


def test_a_taken_port_gets_a_clear_message(duo, serve):
    ended = run("serve", "--host", "127.0.0.1", "--port", str(serve(duo).port))
    assert (ended.returncode, "another program has that port" in ended.stderr) == (1, True)


@pytest.mark.parametrize(
    ("choice", "why"),
    [
        (("0.0.0.0",), "every network"),
        (("::",), "every network"),
        (("my-laptop",), "not an address"),
        (("127.0.0.1", 70_000), "no port"),
        (("127.0.0.1", 0, "https://table.example.org/game"), "no path"),
    ],
)
def test_an_address_that_will_not_do_is_refused(choice, why):
    with pytest.raises(Refusal, match=why):
        addresses.choose(*choice)


def test_the_default_is_a_private_address_on_a_real_adapter(monkeypatch):
    def having(**ips):
        adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    having(lo="127.0.0.1", docker0="172.17.0.1", eth0=("fe80::1", 0, 2), wlan0="10.1.2.3")
    assert addresses.choose() == ("10.1.2.3", addresses.DEFAULT_PORT, "")
    for name in ("bridge100", "WireGuard Tunnel", "lo", "Hyper-V Virtual Ethernet Adapter", "utun3", "vboxnet0"):
        having(**{name: "192.168.64.1", "Local Area Connection": "172.20.10.2"})
        assert [*addresses.on_the_local_network()] == ["172.20.10.2", "192.168.64.1"]
    having(lo="127.0.0.1", eth0="203.0.113.9")
    with pytest.raises(Refusal, match="no local network"):
        addresses.choose()
