"""The one way to say no."""


class Refusal(Exception):
    """Input that changes nothing. The message is one line: what is wrong, and what to do."""

    def __init__(self, why: str = "", remedy: str = "") -> None:
        super().__init__(f"{why} {remedy}" if remedy else why)
        # Without its full stop, for another message to quote.
        self.why = why.removesuffix(".")
        self.remedy = remedy

    def about(self, line: str, number: int | None = None) -> "Refusal":
        """The same refusal, naming the line that met it."""
        excerpt = "".join(letter if letter.isprintable() else "?" for letter in line.strip()[:60])
        return Refusal(f"{'Refused' if number is None else f'Line {number}'} ({excerpt}): {self}")


class Misfit(Refusal):
    """The text is not of the kind that is wanted at all, so another kind of value may yet take it."""


class NothingToChange(Refusal):
    """The line names what to change, and no change. At the prompt line, that opens the command's menu."""


class Grave(Refusal):
    """The line would end a fight or kill a player character, and was to be applied only if it did not."""
