"""Choosing what `cure` ends: the one named, or all of them."""

from collections.abc import Callable, Mapping

from aftermath.engine.declare.arguments import Arg, Counted, Given, Offer
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import TEXT
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.cast import C
from aftermath.engine.text import listed


def argument(name: str, ailments: Callable[[Play[C], C], Mapping[str, int | None]]) -> Arg:
    """The command gets a list of names. `ailments` gives one victim's, each with its chronicle entry, if any."""

    def among(play: Play[C], victims: list[C]) -> dict[str, int | None]:
        return {label: entry for victim in victims for label, entry in ailments(play, victim).items()}

    def offer(play: Play[C], given: Given) -> Offer | None:
        choices = [(label, "") for label in among(play, given["who"])]
        return Offer(choices=choices, hint="Enter cures them all.") if len(choices) > 1 else None

    def counts(play: Play[C], given: Given) -> list[Counted]:
        return [Counted(*each) for each in among(play, given["who"]).items()]

    def picks(play: Play[C], victims: list[C], text: str | None) -> list[str]:
        names = list(among(play, victims))
        if not names:
            raise Refusal(f"There is nothing to cure in {listed(victim.name for victim in victims)}.")
        return [Holdings[C, str]("sickness", lambda *_: names, str).pick(play, victims[0], text)] if text else names

    return Arg(name, TEXT, "Which", required=False, asked=True, offer=offer, counts=counts, picks=picks)
