"""A game's file comes from a stranger."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from aftermath import rules
from aftermath.engine.refusal import BadFile, Refusal
from aftermath.reports import card, player, players, recap, status
from aftermath.rules.from_file.expressions import LARGEST, Expression
from tests.lines import random_line

ROUNDS = 20 if "SOAK" in os.environ else 1
SHEET = "[pools.health]\n[fields.luck]\ndefault = 1\n"


@pytest.mark.parametrize(
    "text",
    ["9 ** 9", "1 << 9", "luck.real", "luck[0]", "open('x')", "rand()", "f'{1}'", "[1]", "1.5", "(a := 1)", "min(*a)"],
)
def test_an_expression_can_only_do_arithmetic(text):
    with pytest.raises(ValueError, match="expression"):
        assert Expression(text).tree


@pytest.mark.parametrize(
    ("effect", "more", "why"),
    [
        ('{ set = { luck = "1 // (luck - 1)" } }', "", "commands.go .* divides by zero"),
        ('{ set = { luck = "99999 * 99999" } }', "", "commands.go .* goes past"),
        ("{ change = { luck = 99999 } }", "", "commands.go .* takes luck past"),
        ("""{ say = "{'x' * 999}" }""", "", "commands.go .* a word as a number"),
        ("{ set = { luck = 0 } }", '[derived]\nodds = "6 // luck"', "derived.odds .* divides by zero"),
        ('{ rule = "again" }', '[rules]\nagain = [{ rule = "again" }]', "rules.again .* deep"),
        ("{ hit = 1 }", "[hit]\ndo = [{ hit = 0 }]", "hit .* deep"),
        ('{ roll = "x" }', '[rolls.x]\ndice = "1d6"\ndo = [{ roll = "x" }, { roll = "x" }]', "rolls.x .* without end"),
        ('{ roll = "x" }', '[rolls.x]\ndice = "{luck - 1}d6"', "rolls.x .* 0d6 is not"),
        (
            "{ set = { luck = 0 } }",
            '[states.x]\nwhen = "luck == 0"\nbegins = [{ set = { luck = 1 } }]\nends = [{ set = { luck = 0 } }]',
            "states.x .* goes on past",
        ),
    ],
)
def test_a_rule_that_goes_wrong_is_named_and_changes_nothing(start, written, effect, more, why):
    session = start(written(f"{SHEET}[commands.go]\ndo = [{effect}]\n{more}"), "npc Ada health=5")
    assert re.search(f"rule {why}", session.refused("go Ada"))


def test_past_the_limit_of_states_there_are_no_odds(start, written):
    text = f"""{SHEET}[states.dying]\nwhen = "health == 0"\nholds = true\n[on]\nturn-start = [{{ roll = "x" }}]
[rolls.x]\ndice = "1d6"\ndo = [{{ change = {{ luck = "roll" }} }}, {{ when = "luck > 5000", kill = "luck" }}]"""
    session = start(written(text), "add Ada health=0/5")
    assert session["Ada"]["death_chance"] is None
    session.play("set Ada luck=4990")
    assert session["Ada"]["death_chance"] == 1


def test_only_what_is_public_reaches_the_players(start, written):
    text = """[pools.health]\n[pools.zyx-pool]\ndefault = 7\n[fields]\nzyx-field = { default = 3 }
[states.zyx-state]\nlabel = "Zyx"\nreminder = "Zyx"\nneeds = "Zyx"\ndown = true
[on]\nturn-start = [{ roll = "zyx" }]
[rolls.zyx]\ndice = "1d6"\nneed = 3\nhelp = "Zyx"\nrows = [{ on = 1, name = "Zyx" }]
[timers.zyx]\nlabel = "Zyx"\nevery = "1d"
[commands.curse]\nargs.how = { kind = "text" }\ncause = true
do = [{ set = { zyx-state = true }, say = "Zyx", mark = "{how}", roll = "zyx" },
{ mark = "Cursed", public = true }]"""
    session = start(written(text), "add Ada health=5", "npc Orc health=5", "fight", "curse Ada,Orc Zyx Zyx")
    table = session.table
    page = player.look(table, session.character("Ada"), player.without_secrets(table.view))
    seen = f"{page} {players.look(table)} {recap.export(table, 'html', True, False)}"
    assert ("Cursed" in seen, "zyx" in seen.casefold()) == (True, False)


SECRETS = """[pools.health]\n[pools.soul]\ndefault = 3\n[derived]\nalso = "fear or 'none'"
[fields]\ncurse = {}\nclan = { choices = ["bat"] }\nfear = { kind = "text" }\nvow = { kind = "text", public = true }
[commands.go]\nhelper = true\nargs.how = { kind = "text" }\n"""


@pytest.mark.parametrize(
    ("rest", "secret"),
    [
        ('do = [{ tell = "{curse}" }]', "curse"),
        ('do = [{ tell = "x", recap = "{max_soul}" }]', "max-soul"),
        ('do = [{ mark = "{how}", public = true }]', "how"),
        ('do = [{ kill = "{helper_fear}", public = true }]', "helper-fear"),
        ('do = [{ let = { a = "clan" } }, { let = { b = "a if curse else 1" }, tell = "{b}" }]', "b"),
        ('do = [{ set = { vow = "also" } }]', "also"),
        ('[states.pale]\npublic = true\nlabel = "{tags}"', "tags"),
        ('[timers.t]\npublic = true\nlabel = "{fear}"', "fear"),
        ('[rolls.r]\npublic = true\ndice = "1d6"\nrows = [{ name = "{clan}" }]', "clan"),
        ('[choices.c]\npublic = true\nrows = [{ name = "a", help = "{curse}" }]', "curse"),
    ],
)
def test_public_text_can_not_show_a_secret(start, written, rest, secret):
    with pytest.raises(BadFile) as bad:
        start(written(SECRETS + rest))
    [mistake] = bad.value.mistakes
    assert f"can't show {secret}." in mistake


def test_its_words_stay_words(start, written):
    text = '[pools.health]\n[hit]\ndo = [{ tell = "is <b>hit</b> [x](y)", mark = "<script>", public = true }]'
    session = start(written(text), "add Ada health=5", "hit Ada 1")
    page = recap.export(session.table, "html", True, False)
    assert ("&lt;b&gt;hit" in page, "<b>hit" in page, "<script>" in page) == (True, False, False)


def test_any_expression_gives_a_small_value_or_a_refusal():
    random, gave = Random(1), 0
    values = ["n", "w", "ws", "0", "7", "999999999", "'a'", "true", "('a', 2)"]
    forms = [f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "//", "%", "<", "==", "in", "and", "or", "**", "/")]
    forms += ["-{}", "(not {})", "min({}, {})", "abs({})", "({} if {} else {})", "{}({})", "{} {}"]

    def made(depth):
        return random.choice(forms).format(*(made(depth - 1) for _ in range(3))) if depth else random.choice(values)

    for _ in range(1_500 * ROUNDS):
        try:
            expression = Expression(made(random.randint(1, 3)))
            assert expression.tree
        except ValueError:
            continue
        with suppress(Refusal):
            value = expression({"n": 3, "w": "a", "ws": ("a", "b")}.__getitem__)
            assert abs(value) <= LARGEST if isinstance(value, int) else len(value) <= 2
            gave += 1
    assert gave > 200


@pytest.mark.parametrize("system", rules.FILES)
def test_any_slip_in_a_file_is_refused_by_line_or_plays(system, start, written):
    random, lines, played = Random(system), rules.shipped(system).split("\n"), 0
    junk = [
        "0",
        "-1",
        "99999",
        "1.5",
        "true",
        '""',
        '"x"',
        '"{1}"',
        '"1 // 0"',
        "\"'x'\"",
        '"npc"',
        "[]",
        "[[1]]",
        "{}",
    ]
    places = [
        (at, found) for at, line in enumerate(lines) for found in re.finditer(r'(?<== )("[^"]+"|\w+)|^\w+ =.*', line)
    ]
    for at, found in random.sample(places, min(len(places), 40 * ROUNDS)):
        line = lines[at][: found.start()] + (random.choice(junk) if found[1] else "") + lines[at][found.end() :]
        try:
            session = start(written("\n".join([*lines[:at], line, *lines[at + 1 :]])))
        except BadFile as bad:
            assert all(re.search(r", line \d+: ", each) for each in bad.mistakes), line
            continue
        played += 1
        for each in ("add Ada health=5", "add Bo health=9", "hit Ada 6", *[""] * 6):
            session.attempt(each or random_line(session.table.view, random))
        assert status.as_text(session.table), line
        for character in session.table.view.cast.on_table:
            card.of(session.table.view, character)
    assert played > 3
