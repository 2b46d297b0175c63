"""Picking one of a character's things: an injury, a poison, a project, a scar."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from aftermath.engine.declare.arguments import Arg, Counted, Given, Offer, named
from aftermath.engine.declare.values import TEXT, pick
from aftermath.engine.frozen import frozen
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.cast import C
from aftermath.engine.text import fold, listed, slug

T = TypeVar("T")
A = TypeVar("A", bound=Arg)
# Those of a character's things that a command can use, the likeliest first.
Likeliest = Callable[[Sequence[T]], Sequence[T]]
_LABEL_LENGTH = 40


@frozen
class Holdings(Generic[C, T]):
    """One kind of thing. Each is picked by its number from 1, or by the start of its label or of any word in it."""

    noun: str
    of: Callable[[Play[C], C], Sequence[T]]
    label: Callable[[T], str]
    # What to do about having none, as a sentence.
    advice: str = ""

    def require(self, play: Play[C], owner: C) -> Sequence[T]:
        things = self.of(play, owner)
        if not things:
            raise Refusal(f"{owner.name} has no {self.noun}. {self.advice}".strip())
        return things

    def counted(self, play: Play[C], given: Given) -> list[Counted]:
        """What an argument `counts`."""
        things = self.of(play, named(given)[0])
        return [Counted(self.label(thing), getattr(thing, "entry", None)) for thing in things]

    def position(self, play: Play[C], owner: C, text: str) -> int:
        labels = [self.label(thing) for thing in self.require(play, owner)]
        if text.isdecimal() and 1 <= int(text) <= len(labels):
            return int(text) - 1
        # Of several with the very same label, the first will do.
        if (found := pick(text, labels)) is not None:
            return labels.index(found)
        folded = [fold(label) for label in labels]
        if (found := pick(fold(text), folded)) is not None:
            return folded.index(found)
        word = re.compile(rf"\b{re.escape(slug(text))}")
        holding = [at for at, label in enumerate(labels) if not text.isdecimal() and word.search(slug(label))]
        if len(holding) == 1:
            return holding[0]
        if holding:
            raise Refusal(f"{text[:_LABEL_LENGTH]} could be {_numbered(labels, holding)}.", "Type its number.")
        every = _numbered(labels, range(len(labels)))
        raise Refusal(f"{owner.name} has no {self.noun} {text[:_LABEL_LENGTH]}.", f"Type {every}.")

    def pick(self, play: Play[C], owner: C, text: str | None, likeliest: Likeliest[T] = list) -> T:
        """The one that `text` picks. With no text, the first of the `likeliest`, or else simply the first."""
        things = self.require(play, owner)
        return things[self.position(play, owner, text)] if text else (likeliest(things) or things)[0]

    def argument(self, kind: type[A], name: str, help: str, likeliest: Likeliest[T] = list, **more: Any) -> A:
        """The command gets the thing itself, or its text with `picks=None`.

        Its prompt lists the things and offers the likeliest. An optional one is asked only where several fit.
        """
        required = more.get("required", kind is Arg)

        def offer(play: Play[C], given: Given) -> Offer | None:
            things = self.of(play, named(given)[0])
            fitting = likeliest(things)
            if len(fitting) < 2 and not required:
                return None
            choices = [(str(at), self.label(thing)[:_LABEL_LENGTH]) for at, thing in enumerate(things, 1)]
            default = next((at for at, thing in enumerate(things, 1) if fitting and thing is fitting[0]), "")
            return Offer(str(default), choices)

        more.setdefault("picks", partial(self.pick, likeliest=likeliest))
        return kind(name, TEXT, help, asked=True, offer=offer, counts=self.counted, **more)


def _numbered(labels: Sequence[str], among: Sequence[int]) -> str:
    return listed((f"{at + 1} {labels[at][:_LABEL_LENGTH]}" for at in among), "or")
