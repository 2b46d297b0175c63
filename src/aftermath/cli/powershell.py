"""Installing completion in PowerShell. Typer's own way sets the execution policy to Unrestricted."""

import codecs
import sys
from pathlib import Path

from typer import _completion_shared as typer_completion

from aftermath.engine.refusal import Refusal

_ASK_FOR_PROFILE = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; echo $profile"
# Windows PowerShell saves files as UTF-16. To any other, ASCII can be added as it is.
_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def replace_installer() -> None:
    typer_completion.install_powershell = _install


def _install(*, prog_name: str, complete_var: str, shell: str) -> Path:
    script = typer_completion.get_completion_script(prog_name=prog_name, complete_var=complete_var, shell=shell)
    profile = _profile(shell)
    profile.parent.mkdir(parents=True, exist_ok=True)
    present = profile.read_bytes() if profile.exists() else b""
    encoding = _ENCODINGS.get(present[:2], "ascii")
    if complete_var.encode(encoding) not in present:
        with profile.open("a", encoding=encoding) as file:
            file.write(f"\n{script}\n")
    print(
        "The execution policy is unchanged. If it stops your profile from loading, see about_Execution_Policies.",
        file=sys.stderr,
    )
    return profile


def _profile(shell: str) -> Path:
    import subprocess

    refusal = Refusal(
        f"{shell} did not say where your profile is. Add what aftermath --show-completion prints to it yourself."
    )
    try:
        answer = subprocess.run([shell, "-NoProfile", "-Command", _ASK_FOR_PROFILE], capture_output=True, check=True)
        profile = Path(answer.stdout.decode("utf-8-sig").strip())
    except (OSError, subprocess.CalledProcessError, UnicodeDecodeError):
        raise refusal from None
    if not profile.is_absolute():
        raise refusal
    return profile
