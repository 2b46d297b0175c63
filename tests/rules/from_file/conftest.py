import pytest

HEAD = '[game]\nformat = 1\ntitle = "Trial"\n'


@pytest.fixture
def written(tmp_path):
    """Saves a game's text under a `[game]` table of three lines, unless it has one, and gives its path."""

    def write(text, name="trial.toml"):
        path = tmp_path / name
        path.write_text(text if "[game]" in text else HEAD + text, encoding="utf-8")
        return str(path)

    return write
