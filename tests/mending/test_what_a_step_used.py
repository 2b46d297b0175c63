"""A step keeps what it used, and depends on nothing else."""

import re
import shutil

import pytest

from aftermath.reports import chronicle
from aftermath.store import paths

FILES = {
    "tables": '[omens]\ndice = "1d4"\nrows = [{ roll = "1-3", text = "A crow" }, { roll = 4, text = "A lmip" }]\n',
    "calendars": '[Vale]\nmonths = ["Thaw 30", "Seeed 30"]\n',
    "conditions": '[burning]\ndamage = "1"\nfor = "2r"\n',
    "poisons": '[nightshade]\ncm = 9\nonset = "1h"\ntick = "2h"\nmax = 2\n',
    "templates": "[Raider]\nhealth = 6\ntoughness = 7\n",
    "encounters": "[Ford]\nRaider = 2\n[Ford.Chief]\nhealth = 12\ntoughness = 9\n",
}
USES = [
    ["draw om Oda", "1"],
    ["rule scars-table=omens"],
    ["calendar vale"],
    ["tag Oda burning", "next"],
    ["expose Oda night"],
    ["npc Raider"],
    ["npc Thug template=raid"],
    ["npc Chief"],
    ["encounter Ford"],
]


def write(files):
    folder = paths.prepared_folder("steel-age")
    folder.mkdir(parents=True, exist_ok=True)
    for section, text in files.items():
        (folder / f"{section}.toml").write_text(text, encoding="utf-8")


def all_but_tam(session):
    campaign, oda, _, *others = session.records
    return [re.sub(r'"last_owed":\d+', "", campaign), oda, *others]


def edit():
    changes = {"lmip": "limp", "Seeed": "Seed", '"1"': '"3"', "= 9": "= 11", "= 6": "= 5"}
    edited = FILES
    for old, new in changes.items():
        edited = {section: text.replace(old, new) for section, text in edited.items()}
    write(edited)


@pytest.mark.parametrize("change", [edit, lambda: shutil.rmtree(paths.prepared_folder("steel-age"))])
@pytest.mark.parametrize("lines", USES, ids=lambda lines: lines[0])
def test_a_changed_file_neither_blocks_a_fix_nor_changes_a_later_step(duo, lines, change):
    write(FILES)
    duo.play("hit Tam 1", *lines)
    before = all_but_tam(duo)
    change()
    duo.reopen()
    duo.play("fix 3 hit Tam 2", "fix 3 hit Tam 3")
    assert duo["Tam"]["health"] == 6
    assert all_but_tam(duo) == before


def test_a_file_that_is_written_later_changes_no_earlier_step(duo):
    duo.play("hit Tam 1", "fight", "tag Oda burning", "next")
    write(FILES)
    duo.play("omit 3")
    assert duo["Oda"]["health"] == 10


def test_a_step_keeps_only_the_entries_that_it_used(duo):
    write({"templates": "".join(f"[Beast-{'x' * n}]\nhealth = 6\ntoughness = 7\n" for n in range(1, 40))})
    duo.play("npc Beast-xxx")
    assert duo.table.past.steps(1)[0].line.count("toughness") == 1


def test_a_step_does_not_depend_on_whom_a_report_has_loaded(duo):
    duo.play("npc Guard health=5 toughness=7", "fight", "next", "set Guard hidden=yes", "remove Guard", "hit Oda 1")
    chronicle.history(duo.table, duo.character("Guard"))
    duo.play("npc Guard health=5 toughness=7")
    duo.reopen()
    duo.play("omit -2")
    assert duo["Oda"]["health"] == 10
