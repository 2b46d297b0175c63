import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from aftermath.cli.program import run


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def aftermath(capsys, monkeypatch, tmp_path, home):
    """Runs the program in process. Unless another exit status is expected, it must succeed."""
    monkeypatch.chdir(tmp_path)

    def aftermath(*arguments, code=0, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8"))
        with pytest.raises(SystemExit) as ended, redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
            run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        status = ended.value.code or 0
        result = Result(1, out, err + status) if isinstance(status, str) else Result(status, out, err)
        assert code in (None, result.code), result
        assert not (home / "faults.log").exists(), (home / "faults.log").read_text(encoding="utf-8")
        return result

    return aftermath


@pytest.fixture
def ford(aftermath, home):
    """A campaign with one character, and its file."""
    aftermath("new", "The Ford")
    aftermath("do", "add Oda health=10 toughness=8")
    return home / "campaigns" / "the-ford.aftermath"
