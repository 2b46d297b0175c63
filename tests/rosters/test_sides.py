import pytest

from aftermath.engine.refusal import Refusal
from aftermath.rosters.importing import import_roster


def roster(tmp_path, kind):
    path = tmp_path / "cast.csv"
    path.write_text(f"Name,Hit Points,Toughness,Type\nWick,10,8,PC\nRat,5,5,{kind}\nOgre,9,9,NPC\n", encoding="utf-8")
    return path


def test_an_enemy_is_an_npc(start, tmp_path):
    session = start()
    import_roster(session.table, roster(tmp_path, "Enemy"))
    assert [each["npc"] for each in session.status["characters"]] == [False, True, True]


def test_an_unfamiliar_side_is_refused_and_never_taken_for_the_party(start, tmp_path):
    with pytest.raises(Refusal, match=r"row 3.*Type.*neither PC nor NPC"):
        import_roster(start().table, roster(tmp_path, "Vermin"))
