"""The `aftermath` command."""

import gc
import os
import sys


def main() -> None:
    try:
        from aftermath import signals

        signals.listen()
    except KeyboardInterrupt:
        sys.exit(130)
    # Importing makes many objects and no garbage, and looking for some is a tenth of start-up.
    gc.set_threshold(1_000_000)
    # Or pydantic reads the metadata of every installed package, to look for some.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from aftermath.cli.program import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
