"""The `aftermath` command."""

import gc
import sys
from types import ModuleType


def main() -> None:
    try:
        from aftermath import signals

        signals.listen()
    except KeyboardInterrupt:
        sys.exit(130)
    # Importing makes many objects and no garbage, and looking for some is a tenth of start-up.
    gc.set_threshold(1_000_000)
    # Even with its plugins disabled, pydantic's loader imports the machinery for reading every package's metadata.
    no_plugins = sys.modules["pydantic.plugin._loader"] = ModuleType("pydantic.plugin._loader")
    vars(no_plugins)["get_plugins"] = tuple
    from aftermath.cli.program import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
