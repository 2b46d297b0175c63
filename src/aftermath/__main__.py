"""The `aftermath` command."""

import sys


def main() -> None:
    from aftermath.cli.program import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
