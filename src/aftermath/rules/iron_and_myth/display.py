"""Iron & Myth on the screens and in the JSON status."""

from collections.abc import Iterable, Sequence

from aftermath.engine.declare.cards import CardLine
from aftermath.engine.declare.display import Display, Measure
from aftermath.engine.declare.pieces import Line, Piece, Span, line
from aftermath.engine.text import listed
from aftermath.rules.iron_and_myth import card, death, fields, odds
from aftermath.rules.iron_and_myth.sheet import WOUNDED_DIE, IronCharacter, IronPlay


class IronAndMythDisplay(Display[IronCharacter]):
    columns = ("HP", "Armor", "Sta")
    # Nothing ticks here, so the round's pane holds what stays true until their state changes.
    upcoming_title = "Reminders"

    def cells(self, play: IronPlay, character: IronCharacter) -> Sequence[Piece]:
        return (
            play.rules.pool.gauge(character),
            Span(str(character.armor), "plain" if character.armor else "dim"),
            Span(fields.STAMINA.typed(character), "plain" if character.stamina else "dim"),
        )

    def states(self, play: IronPlay, character: IronCharacter) -> list[Span]:
        if character.dying:
            stand = death.STANDS_BY_WORD.get(character.last_stand)
            return [Span(f"DYING: {stand}" if stand else "DYING", "danger")]
        spans = []
        if character.wounded:
            spans.append(Span("WOUNDED", "danger"))
        if character.exposed:
            spans.append(Span("EXPOSED", "danger"))
        for name, ability in character.injured.items():
            spans.append(Span(f"{name.upper()} d{ability.size}", ability.tone))
        return spans

    def public_states(self, play: IronPlay, character: IronCharacter) -> list[Span]:
        """The game hides no danger from the players."""
        return self.states(play, character)

    def upcoming(self, play: IronPlay, character: IronCharacter) -> list[Span]:
        if character.dying:
            return [Span("DIES", "danger")]
        if character.place:
            return []
        if character.wounded:
            return [Span("Injury KILLS", "danger"), Span("Bane, no Critical, weapon 1-2 deals 0", "warn")]
        if not character.exposed:
            return []
        check = Span(f"check if hit for {character.armor + 1}+", "warn")
        return [Span("Fumble may kill", "danger"), check] if odds.killing_results(play, character) else [check]

    def measures(self, character: IronCharacter) -> list[Measure]:
        health = Measure("HP", f"{character.health}/{character.max_health}", character.health == character.max_health)
        injuries = [Measure(f"{name.upper()} Injury", f"d{die.size}") for name, die in character.injured.items()]
        return [health, Measure("Stamina", str(character.stamina), well=True), *injuries]

    def prospects(self, play: IronPlay, character: IronCharacter) -> list[str]:
        if character.dying:
            return ["is dying"]
        wants = {
            "`mend`": character.injured,
            "`heal`": character.health < character.max_health,
            "`stamina`": character.stamina < (character.max_stamina or 0),
        }
        commands = [name for name, wanted in wants.items() if wanted]
        return [f"needs {listed(commands)}"] if commands else []

    def needs(self, play: IronPlay, character: IronCharacter) -> Span | None:
        if character.dying:
            return Span("the Last Stand", "danger")
        if character.wounded:
            return Span(f"mend {listed(character.at(WOUNDED_DIE))}: Wounded", "danger")
        if character.exposed:
            return Span("heal: Exposed", "danger")
        if character.injured:
            return Span(f"mend {listed(name.upper() for name in character.injured)}", "warn")
        if character.health < character.max_health:
            return Span(f"heal {character.max_health - character.health} HP")
        if character.max_stamina and character.stamina < character.max_stamina:
            return Span(f"regain {character.max_stamina - character.stamina} Stamina")
        return None

    def card(self, play: IronPlay, character: IronCharacter) -> Iterable[CardLine]:
        return card.lines(play, character)

    def banner(self, play: IronPlay) -> list[Line]:
        lines = [line("Time mends nothing by itself: use `heal`, `mend` and `stamina`.", "dim")]
        if wounded := [hero.name for hero in play.cast.here if hero.wounded and not hero.npc]:
            lines.insert(0, line(f"One Injury from death: {listed(wounded, most=5)}", "danger"))
        return lines

    def epitaph(self, play: IronPlay, character: IronCharacter) -> str:
        stand = death.STANDS_BY_WORD.get(character.last_stand)
        return f"after a {stand}" if stand and character.death else ""

    def status(self, play: IronPlay, character: IronCharacter) -> dict[str, object]:
        return play.rules.status(character) | {
            "exposed": character.exposed,
            "wounded": character.wounded,
            "dying": character.dying,
            "last_stand": character.last_stand or None,
        }

    def looks(self, character: IronCharacter) -> str:
        looks = {
            "dying": character.dying,
            "wounded": character.wounded,
            "exposed": character.exposed,
            "injured": character.injured,
            "hurt": character.health < character.max_health,
        }
        return next((word for word, holds in looks.items() if holds), "unhurt")
