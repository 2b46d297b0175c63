"""The `aftermath` command."""

import gc
import sys
from types import ModuleType

_OF_THE_PALETTE = ("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider")


def _stand_in(module: str, names: dict[str, object]) -> None:
    """For a part of a library that is slow to import, and that this program never uses."""
    sys.modules[module] = ModuleType(module)
    vars(sys.modules[module]).update(names)


def main() -> None:
    try:
        from aftermath import signals

        signals.listen()
    except KeyboardInterrupt:
        sys.exit(130)
    # Importing makes many objects and no garbage, and looking for some is a tenth of start-up.
    gc.set_threshold(1_000_000)
    # Even with its plugins disabled, pydantic's loader imports the machinery for reading every package's metadata.
    _stand_in("pydantic.plugin._loader", {"get_plugins": tuple})
    # Textual's command palette is switched off, and would bring a dozen widgets with it.
    _stand_in("textual.command", dict.fromkeys(_OF_THE_PALETTE, object))
    from aftermath.cli.program import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
