import re

import pytest

SHEETS = {
    "steel-age": ("health=12 toughness=8/10 mind=7", {"Toughness": "8/10", "Mind": "7"}, {"Health", "Fatigue"}),
    "iron-and-myth": ("str=d10 agi=d8 con=d10 lor=d8 pre=d12 stamina=1 age=9", {"Age": "9"}, {"Stamina", "Con"}),
    "heroes-bane": ("vigor=9 morale=9 surgery=2 sailing=1 age=9", {"Age": "9"}, {"Vigor", "Surgery", "Sailing"}),
    "cairn": ("health=4 str=9 dex=12", {"DEX": "12/12", "WIL": "10/10"}, {"HP", "STR"}),
}


@pytest.mark.parametrize("game", SHEETS)
def test_the_sheet_holds_every_score_that_the_columns_and_the_card_do_not(start, serve, game):
    typed, shown, in_columns = SHEETS[game]
    view = serve(start(game, f"add Wren {typed}")).view("Wren")
    sheet = dict(re.findall(r"<dt>(.*?)</dt>\s*<dd>(.*?)</dd>", view))
    assert sheet.items() >= shown.items()
    assert not in_columns & sheet.keys()
