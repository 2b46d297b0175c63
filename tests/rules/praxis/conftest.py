import pytest


@pytest.fixture
def ila(start):
    """`ila("grace=3", "fall Ila 9")`: Ila, with 100 Health and Fortitude 4 unless the fields say otherwise."""

    def ila(fields="", *lines):
        sheet = {"health": "100", "fortitude": "4"} | dict(pair.split("=") for pair in fields.split())
        return start("praxis", "add Ila " + " ".join(f"{name}={value}" for name, value in sheet.items()), *lines)

    return ila
