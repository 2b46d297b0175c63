"""Taking up a calendar or an edited game, each as one step."""

from aftermath import rules
from aftermath.engine.calendars.adoption import Found
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.language.recorded import Line
from aftermath.table import Receipt, Table


def import_calendar(table: Table, found: Found) -> Receipt:
    """Another tool's, with its present date."""
    line = Line(do="import", words={"file": found.source}, calendar=(found.calendar.packed(), found.today))
    return table.act(f"Imported the calendar {found.calendar.name} from {found.source}", found.bring_in, line)


def import_game(table: Table, text: str, source: str, only_preview: bool = False, is_sure: bool = False) -> Receipt:
    """One that kills, or is another game, waits until the GM `is_sure`."""
    if not table.game.text:
        raise Refusal(
            f"{source} is a game, and this campaign plays {table.game.title}.",
            "To begin a campaign of it, use aftermath new NAME --system FILE.",
        )
    about = rules.vetted(text, source).game
    if text == table.game.text:
        raise Refusal(f"The campaign has this game already, just as {source} gives it.")
    line = Line(do="import", words={"file": source}, game=rules.from_text(table.game.system, text).kept)
    dangers: list[str] = []
    living: list[Character] = []

    def adopt(play: Play) -> None:
        living.extend(play.cast.in_play)
        lines = set(play.game.text.splitlines())
        if about.title != play.game.title and 2 * len(lines.intersection(text.splitlines())) < len(lines):
            dangers.append(f"{about.title} is another game than {play.game.title}")
        rules.adopt(play, line.game)

    def review(play: Play) -> None:
        dangers[:0] = [f"It KILLS {each.name} at once ({each.death.cause})" for each in living if each.death]
        if dangers and not (only_preview or is_sure):
            raise Refusal(f"{'. '.join(dangers)}.", "To import it all the same, add --replace.")

    receipt = table.act(f"Imported the game {source}", adopt, line, keep=not only_preview, review=review)
    receipt.lines[:0] = dangers
    return receipt
