import pytest

from aftermath import rules
from aftermath.cli.games import game
from aftermath.engine.refusal import BadFile


def mistakes(path):
    with pytest.raises(BadFile) as bad:
        game(path, check=True)
    return [each.partition(", ")[2] for each in bad.value.mistakes]


@pytest.mark.parametrize("name", rules.FILES)
def test_each_shipped_file_is_sound_and_prints_as_it_is(name, written, capsys):
    game(name)
    game(written(capsys.readouterr().out), check=True)
    assert "has no mistakes" in capsys.readouterr().out
    assert rules.load(name).title == rules.FILES[name]


def test_every_mistake_is_named_at_once_with_its_line(written):
    text = """[pools.health]
lable = "HP"
[derived]
a = "b + 1"
b = "a"
hit-die = 8
[commands.bash]
key = "b"
do = [
  # "A comment", with { marks ].
  { say = '''two
lines''' },
  { when = "helth > hit-die", roll = "luk" },
]
[commands.kill]
key = "b"
options.type = { choices = ["fire"] }
do = [{ when = "type == 'fier'", change = { a = 1 } }]
[rolls.luck]
dice = "1d6"
[[rolls.luck.rows]]
on = "1-2"
[[rolls.luck.rows]]
on = "4-5"
"""
    assert mistakes(written(text)) == [
        "line 5: pools.health.lable: There is no such key here. Did you mean label?",
        "line 7: derived.a: These are worked out from each other, in a circle: a → b → a.",
        "line 16: commands.bash.do.roll: There is no luk under [rolls]. Did you mean luck?",
        "line 16: commands.bash.do.when: In an expression, write hit_die for hit-die. "
        "Nothing is called helth. Did you mean health?",
        "line 18: commands.kill: Aftermath has that name already. Choose another.",
        "line 19: commands.kill.key: b is taken by commands.bash. Choose another.",
        "line 21: commands.kill.do.change.a: a is no field, pool or state without a when, so it can't be changed.",
        "line 21: commands.kill.do.when: type is never 'fier'. Did you mean fire?",
        "line 26: rolls.luck.rows: No row holds 3.",
        "line 26: rolls.luck.rows: No row holds 6.",
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('[game]\nformat = 2\ntitle = "Later"', "line 2: game.format: It is that of a newer Aftermath"),
        ('[game]\nformat = 1\ntitle = "Backups"', "line 3: game.title: Aftermath has that name"),
        ("[pools.health]\nlabel = “HP”", "Use straight quotes"),
        ("[pools.health]\nlabel =\n[fields]", "line 5: This is not valid TOML (Invalid value). It reads: label ="),
        ("[rules]\nx = [\n", "line 6: This is not valid TOML"),
        ('[derived]\nx = "1d6 + 2"', "Dice go in a roll"),
        ('[derived]\nx = "7 / 2"', "Divide with //"),
        ('[derived]\nx = "amount"', "known only while a rule is played"),
        ("[fields.luck]\ncolumn = true", "Add public = true"),
        ("[fields.luck]\ndefault = -1", "The default is not a value"),
        ('[rolls.x]\ndice = "1d6+1"', "is the bonus"),
        ('[rolls.x]\ndice = "d66"\nrows = [{ on = "11-36" }, { on = "42-66" }]', "No row holds 41."),
        ('[tables.x]\nby = 1\nrows = [{ on = "3-" }, { on = "3+" }]', "Two rows hold 3"),
        ('[rests.x]\nlasts = "3r"', "is not a time"),
        ('[fields.x]\nlabel = "has {1}"', "takes no braces"),
        ('[commands.x]\nargs.dc = {}\n[rolls.y]\ndice = "1d6"\nneed = "dc"', "rolls.y.need: dc is known only"),
        ('[fields.a]\n[commands.x]\ndo = [{ say = "{helper_a}" }]', "helper_a is known only"),
        ('[rests.x]\nlasts = "1h"\ndo = [{ heal = "roll" }]', "roll is known only"),
        ('[heal]\ndo = [{ when = "lost" }]', "lost is known only"),
        ("[rules]\nx = [{ let = { a = 2 } }, { when = \"a == '2'\" }]", "a is never '2'. Write a number"),
        ("[fields.a]\ndefault = true\n[derived]\nb = \"a == 'yes'\"", "a is never 'yes'"),
        ('[rolls.x]\ndice = "1d6"\nrows = [{ when = "roll > 3" }]', "End with a row that has none"),
        ('[rules]\nx = [{ mark = "Cut", after = "soon" }]', "is not a time"),
        ('[rules]\nx = [{ after = "1h" }]', "after goes with start or mark"),
        ("[rules]\nx = [{ when = 1.5, else = [] }]", "Give a whole number"),
        ("[pools.luck]\ndefault = -1", "The default is below 0"),
        ("[fields.age]", "has that name already"),
        ("[rolls.x]", "line 4: rolls.x.dice: This is needed"),
        ('[rules]\nx = [{ say = "\\u001b[2J" }]', "no control character"),
    ],
)
def test_a_slip_is_told_its_cause(written, text, why):
    [mistake] = mistakes(written(text))
    assert why in mistake


def test_an_example_that_goes_otherwise_is_named_by_its_line(written):
    text = '[pools.health]\n[[examples]]\nname = "x"\nplay = """\nadd A health=5\n= A health=4\n! hit A 1\nhit B 1\n"""'
    assert mistakes(written(text)) == [
        "line 9: A has health=5, and not 4.",
        "line 10: ! hit A 1: Not refused.",
        "line 11: hit B 1: Nobody is named B.",
    ]


def test_a_shipped_files_commands_are_known_without_loading_it(monkeypatch):
    monkeypatch.setattr(rules, "from_text", None)
    assert [rules.has_command(name) for name in ("concentrate", "harm", "concentrat")] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('[rolls.x]\ndice = "1d{luck}!"', "is not dice"),
        ('[rolls.x]\ndice = "1d{luck}+1d6"', "is not dice"),
        ('[on]\nspared = [{ mark = "x", after = "{luck} moons" }]', "is not a time"),
        ('[on]\nspared = [{ mark = "x", after = "1d10h" }]', "may be dice"),
        ("""[on]\nspared = [{ set = { clan = "'wolf'" } }]""", "clan is never 'wolf'"),
        ('[on]\nspared = [{ set = { clan = "bat" } }]', "single quotes"),
        ('[on]\nspared = [{ set = { clan = "" } }]', "For no text"),
        ('[on]\nspared = [{ set = { luck = "{luck}" } }]', "Braces belong in text"),
    ],
)
def test_what_could_never_be_played_is_found_before_play(written, text, why):
    [mistake] = mistakes(written(f'[fields]\nluck = {{}}\nclan = {{ choices = ["bat"] }}\n{text}'))
    assert why in mistake
