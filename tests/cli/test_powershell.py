"""Installing completion, with a stand-in for PowerShell that notes what it is asked."""

import os
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")


@pytest.fixture(params=["powershell", "pwsh"])
def shell(request, tmp_path, monkeypatch):
    program = tmp_path / request.param
    program.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/asked"\necho "{tmp_path}/Zoë/profile.ps1"\n', "utf-8")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr("shellingham.detect_shell", lambda: (request.param, str(program)))
    return program


def test_it_is_installed_once_and_the_execution_policy_is_left_alone(shell, aftermath, tmp_path):
    for _ in range(2):
        assert "installed in" in aftermath("--install-completion").out
    assert "executionpolicy" not in (tmp_path / "asked").read_text().lower()
    assert (tmp_path / "Zoë" / "profile.ps1").read_text().count("Register-ArgumentCompleter") == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_profile_keeps_its_encoding_and_its_last_line(encoding, shell, aftermath, tmp_path):
    profile = tmp_path / "Zoë" / "profile.ps1"
    profile.parent.mkdir()
    profile.write_text("# Zoë's", encoding)
    aftermath("--install-completion")
    assert profile.read_text(encoding).startswith("# Zoë's\nImport-Module")


@pytest.mark.parametrize("answer", ["exit 1", "echo"])
def test_a_shell_that_names_no_profile_is_a_refusal(answer, shell, aftermath):
    shell.write_text(f"#!/bin/sh\n{answer}\n")
    assert "--show-completion" in aftermath("--install-completion", code=1).err
