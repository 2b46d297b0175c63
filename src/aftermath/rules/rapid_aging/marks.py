"""What Rapid Aging leaves for good, as the summaries list it. Aging again never repeats a mark."""

from aftermath.engine.state.character import Character


def leave(victim: Character, mark: str) -> None:
    if mark not in victim.lasting_marks:
        victim.lasting_marks.append(mark)


def add_loss(victim: Character, score: str, loss: int) -> None:
    """A loss that the sheet has no place for, as a running total."""
    words = f" {score} from Rapid Aging"
    for index, mark in enumerate(victim.lasting_marks):
        total = mark.removeprefix("-").removesuffix(words)
        if total.isdecimal():
            victim.lasting_marks[index] = f"-{int(total) + loss}{words}"
            return
    victim.lasting_marks.append(f"-{loss}{words}")
