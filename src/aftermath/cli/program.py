"""The program: running a subcommand, and turning however it ends into an exit status."""

import io
import os
import sys

from aftermath import signals
from aftermath.cli import saving
from aftermath.cli.outlet import Outlet
from aftermath.engine.refusal import BadFile, Refusal
from aftermath.store import faults

# A message stands for exit status 1.
Ending = int | str | None


def run(arguments: list[str]) -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = output = Outlet(sys.stdout)
    sys.stderr = Outlet(sys.stderr)
    saving.saved.clear()
    ending = _attempt(arguments, output)
    sys.stderr.flush()
    sys.exit(ending)


def _attempt(arguments: list[str], output: Outlet) -> Ending:
    try:
        with signals.answered_by(signals.interrupt):
            ending = _perform(arguments)
        output.flush()
        # A closed pipe means that the reader has had enough, as head has.
        if output.failure and not isinstance(output.failure, BrokenPipeError):
            raise output.failure
    except KeyboardInterrupt:
        return _interrupted()
    except Exception as error:
        # An interrupt can come out of a library as an error of another kind.
        return _interrupted() if signals.received() else _failed(error, " ".join(["aftermath", *arguments]))
    return _interrupted() if ending == 130 else ending


def _perform(arguments: list[str]) -> Ending:
    try:
        if _only_opens(arguments):
            from aftermath.tui.terminal import launch

            launch.campaign(arguments[1] if len(arguments) > 1 else None)
        else:
            from aftermath.cli.subcommands import program

            program(arguments, prog_name="aftermath")
    except SystemExit as ended:
        return ended.code
    return 0


def _only_opens(arguments: list[str]) -> bool:
    """`aftermath` and `aftermath open NAME` have nothing to parse, and start sooner without the parser."""
    plain = len(arguments) <= 2 and arguments[:1] in ([], ["open"]) and not any(word[:1] in "-" for word in arguments)
    # A shell asks for completions by this variable, and gives no arguments.
    return plain and "_AFTERMATH_COMPLETE" not in os.environ


def _interrupted() -> int:
    if saving.saved.is_set():
        print("Interrupted, but the change is saved.", file=sys.stderr)
    return signals.exit_status()


def _failed(error: Exception, doing: str) -> Ending:
    if isinstance(error, OSError):
        error = Refusal(f"Can't write {error.filename or 'the output'}: {error.strerror}.")
    if saving.saved.is_set():
        saving.warn(error, doing)
        return 0
    if isinstance(error, BadFile):
        return "\n".join([*error.mistakes, error.summary])
    return str(error if isinstance(error, Refusal) else faults.report(error, doing))
