import pytest


@pytest.fixture
def wren(start):
    """`wren(con=8)` is a campaign with one character, whose other dice are d10."""

    def wren(*lines, **fields):
        sheet = dict.fromkeys(("str", "agi", "con", "lor", "pre"), 10) | fields
        return start("iron-and-myth", "add Wren " + " ".join(f"{key}={value}" for key, value in sheet.items()), *lines)

    return wren
