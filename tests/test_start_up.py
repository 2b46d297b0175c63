"""What start-up must not import. Its speed is measured in benchmarks/."""

import subprocess
import sys


def imported(*arguments):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import aftermath.__main__ as m; m.main()"
    )
    return set(subprocess.check_output([sys.executable, "-c", script, *arguments], text=True).split())


def test_a_line_loads_neither_the_screens_nor_another_game_nor_the_odds(duo):
    modules = imported("do", "hit Oda 1")
    assert "aftermath.rules.steel_age" in modules
    others = {f"aftermath.rules.{name}" for name in ("praxis", "heroes_bane", "iron_and_myth", "from_file")}
    assert modules & {"textual", "simpleeval", *others} == set()


def test_the_first_frame_loads_neither_the_server_nor_the_parser_nor_what_reads_keys(duo):
    script = (
        "import sys, pathlib, aftermath.cli.program, aftermath.tui.terminal.launch as launch; app = launch.Aftermath();"
        "app.play(pathlib.Path(sys.argv[1])); app.scene.frame(80, 24); print(*sys.modules)"
    )
    modules = set(subprocess.check_output([sys.executable, "-c", script, duo.path], text=True).split())
    assert "aftermath.tui.drawing.party" in modules
    assert modules & {"tornado", "segno", "ifaddr", "aftermath.sharing", "typer"} == set()
    assert modules & {"aftermath.tui.scenes.interpreter", "aftermath.tui.prompts", "aftermath.language.guide"} == set()
