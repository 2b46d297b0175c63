"""Installed outside the checkout, as a user would, the program finds its demos, themes, stylesheet and pages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from aftermath import rules
from tests.served import Served
from tests.terminal import Terminal

ROOT = Path(__file__).parent.parent


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_from_a_wheel_and_from_a_git_url(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "venv"
    aftermath = os.fspath(tmp_path / "venv" / "bin" / "aftermath")
    sources = [*tmp_path.glob("*.whl"), *[f"git+{ROOT.as_uri()}"] * (ROOT / ".git").exists()]
    for number, source in enumerate(sources):
        run(*pip, "uninstall", "-qy", "aftermath-tracker", cwd=tmp_path)
        run(*pip, "install", "-q", source, cwd=tmp_path)
        demos = [*zip(rules.SYSTEMS, sorted((ROOT / "themes").glob("*.toml")), strict=False)]
        for system, theme in demos[:1] if number else demos:
            with Terminal("demo", "--system", system, program=[aftermath], cwd=tmp_path) as app:
                app.expect("Chronicle")
                app.send(f"\x1b:theme {theme.stem}\r")
                app.expect(f"Theme: {theme.stem}")
                app.send("q")
                assert app.wait() == 0
        run(aftermath, "new", f"installed-{number}", cwd=tmp_path)
        assert "font" in run(aftermath, "export", "--format", "html", cwd=tmp_path)
        run(aftermath, "do", "add Oda health=10 toughness=8", cwd=tmp_path)
        server = Served(Path(f"installed-{number}"), program=[aftermath])
        try:
            assert "Oda" in server.view("Oda")
        finally:
            server.stop()
