import json
import os
import subprocess
import sys

import pytest

from aftermath import rules
from aftermath.table import Table


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_new_makes_the_last_campaign(system, aftermath):
    aftermath("new", "First")
    aftermath("new", "Second", "--system", system)
    assert json.loads(aftermath("status", "--json").out)["system"] == system
    assert json.loads(aftermath("status", "--json", "-c", "fir").out)["campaign"] == "First"
    assert [line[:9] for line in aftermath("list").out.splitlines()] == ["   First ", "*  Second"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["new", "the ford"], "already a campaign"),
        (["new", "X", "--system", "chess"], "no rule set"),
        (["status", "-c", "Hill"], "no campaign named Hill"),
        (["do", "hit", "Tam", "3"], "Refused (hit Tam 3): Nobody is named Tam"),
        (["history", "Tam"], "Nobody is named Tam"),
        (["run", "missing.txt"], "Can't read missing.txt"),
        (["import", "missing.csv"], "Can't read missing.csv"),
        (["restore", "9"], "no backup 9"),
        (["rename", " "], "won't do"),
        (["export", "-o", "missing/out.json"], "Can't write"),
    ],
)
def test_a_refusal_is_one_line_and_exit_status_1(arguments, message, aftermath, ford):
    result = aftermath(*arguments, code=1)
    assert (result.out, result.err.count("\n")) == ("", 0)
    assert message in result.err


@pytest.mark.parametrize(
    "line",
    ["dance", "new", "do", "status --loud", "-c x status", "restore x", "export --format pdf", "run x --encoding no"],
)
def test_bad_usage_is_exit_status_2(line, aftermath):
    assert "Usage:" in aftermath(*line.split(), code=2).err


def test_with_no_campaign_it_says_how_to_make_one(aftermath, home):
    assert "aftermath new NAME" in aftermath("status", code=1).err
    assert "aftermath new NAME" in aftermath("list").out
    assert str(home / "campaigns") in aftermath("paths").out
    assert not home.exists()


def test_do_takes_a_line_whole_or_in_words(aftermath, ford):
    assert "a grey wolf" in aftermath("do", "hit", "Oda", "3", "a grey wolf").out
    aftermath("do", "fatigue", "Oda", "-1")
    assert "Owed: " in aftermath("do", "hit Oda 7").out
    assert json.loads(aftermath("do", "pass", "--json").out)["characters"][0]["state"] == "bleeding"
    assert "hit WHO" in aftermath("do", "help").out
    assert "Oda: player character" in aftermath("history", "od").out


def test_run_is_all_or_nothing_with_a_step_for_each_line(aftermath, ford, tmp_path):
    assert "Line 3 (dance)" in aftermath("run", "-", typed="hit Oda 1\n# then\ndance", code=1).err
    (tmp_path / "lines.txt").write_text("hit Oda 1\r\nhit Oda 2\r\nnote Přemysl", encoding="cp1250", newline="")
    assert json.loads(aftermath("run", "lines.txt", "--json", "--encoding", "cp1250").out)["log"][-1] == "Note: Přemysl"
    aftermath("do", "undo 2")
    assert "9/10" in aftermath("status").out


def test_shell_goes_on_after_a_refusal_and_keeps_a_backup(aftermath, ford):
    out = aftermath("shell", typed="dance\nhit Oda 4\nstatus\nhelp hit\n").out
    assert "There is no command dance" in out
    assert "6/10" in out
    assert "step 2" in aftermath("backups").out


def test_do_and_an_open_table_lose_none_of_each_others_steps(aftermath, ford):
    with Table.open(ford) as table:
        aftermath("do", "hit Oda 1")
        assert table.refresh()
        aftermath("do", "hit Oda 2")
        table.submit("hit Oda 3")
    assert "4/10" in aftermath("status").out


@pytest.mark.parametrize(
    ("line", "screen", "given"),
    [
        ("", "campaign", None),
        ("open Hill", "campaign", "Hill"),
        ("demo", "demo", "steel-age"),
        ("players", "players", None),
    ],
)
def test_the_full_screen_commands_reach_their_screens(line, screen, given, aftermath, monkeypatch):
    opened = []
    monkeypatch.setattr(f"aftermath.tui.terminal.launch.{screen}", opened.append)
    aftermath(*line.split())
    assert opened == [given]


def test_players_once_prints_the_party(aftermath, ford):
    assert "Oda" in aftermath("players", "--once").out


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("rest", ["restore"]),
        ("status -c the", ["the-ford"]),
        ("new X --system pr", ["praxis"]),
        ("export --format h", ["html"]),
        ("history o", ["oda"]),
        ("do stab", ["stabilize"]),
        ("do hit O", ["Oda"]),
    ],
)
def test_the_shell_completes(line, offered, ford):
    asking = {"_AFTERMATH_COMPLETE": "complete_bash", "COMP_WORDS": f"aftermath {line}"}
    asking["COMP_CWORD"] = str(len(line.split()))
    done = subprocess.run([sys.executable, "-m", "aftermath"], env=os.environ | asking, capture_output=True, text=True)
    assert done.stdout.split() == offered


def test_the_real_program_prints_a_refusal_on_standard_error():
    done = subprocess.run([sys.executable, "-m", "aftermath", "status"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
