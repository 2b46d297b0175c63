"""JSON is ASCII, so that it survives a shell that recodes what it redirects."""

import json

import pytest

NAME = "Zoë 釜览 🐉"


@pytest.mark.parametrize(
    "line", ["status --json", "do hit Zo 1 --json", "run - --json", "export", "export --players --format json"]
)
def test_json_is_ascii_and_loses_nothing(line, aftermath, ford):
    aftermath("do", f'add "{NAME}" health=9 toughness=7')
    out = aftermath(*line.split(), typed="hit Zo 1").out
    assert out.isascii()
    assert NAME in json.dumps(json.loads(out), ensure_ascii=False)


def test_an_export_that_windows_powershell_redirected_is_imported(aftermath, ford, tmp_path):
    aftermath("do", f'add "{NAME}" health=9 toughness=7')
    recoded = aftermath("export").out.encode().decode("cp437")
    (tmp_path / "saved.json").write_text(recoded, encoding="utf-16", newline="\r\n")
    assert "Imported The Ford 2" in aftermath("import", "saved.json").out
    assert NAME in aftermath("status").out


def test_an_export_in_utf_8_is_still_imported(aftermath, ford, tmp_path):
    aftermath("do", f'add "{NAME}" health=9 toughness=7')
    unescaped = json.dumps(json.loads(aftermath("export").out), ensure_ascii=False)
    (tmp_path / "saved.json").write_text(unescaped, encoding="utf-8")
    assert "Imported The Ford 2" in aftermath("import", "saved.json").out
    assert NAME in aftermath("status").out
