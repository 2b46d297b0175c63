"""Iron & Myth on the screens and in the JSON status. The game hides no danger from the players."""

from collections.abc import Iterator, Sequence

from aftermath.engine.declare.cards import CardLine, card_line
from aftermath.engine.declare.display import Display, Measure, those
from aftermath.engine.declare.pieces import Line, Piece, Span, line
from aftermath.engine.text import listed, percent, sentence
from aftermath.rules.iron_and_myth import death, fields, harm_table, odds
from aftermath.rules.iron_and_myth.injuries import WHILE_WOUNDED
from aftermath.rules.iron_and_myth.sheet import ABILITIES, RATINGS, WOUNDED_DIE, Injury, IronCharacter, IronPlay

_DICE, _CHECK = "Ability Dice", "The next Injury Check"


class IronAndMythDisplay(Display[IronCharacter]):
    columns = ("HP", "Armor", "Sta")
    # Nothing ticks here, so the round's pane holds what stays true until their state changes.
    upcoming_title = "Reminders"
    fields_on_card = tuple(ABILITIES)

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
        dice = [Span(f"{name.upper()} d{die.size}", die.tone) for name, die in character.injured.items()]
        return those("danger", {"WOUNDED": character.wounded, "EXPOSED": character.exposed}) + dice

    def public_states(self, play: IronPlay, character: IronCharacter) -> list[Span]:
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

    def card(self, play: IronPlay, character: IronCharacter) -> Iterator[CardLine]:
        """Their dice, and what the next blow would risk."""
        if not character.abilities:
            yield card_line("No Ability Dice", "They make no Injury Check, and die at 0 HP.")
            return
        if character.dying:
            yield card_line("Dying", "A Last Stand may come first.", "danger", "owner")
            yield card_line("Dying", "Only `spare` saves them.", "danger")
        elif character.wounded:
            for effect in WHILE_WOUNDED:
                yield card_line("Wounded: another Injury kills", sentence(effect), "warn", "owner")
        if character.exposed and not character.dying:
            yield card_line("Exposed", "Any blow past Armor calls for an Injury Check. Needs healing.", "warn", "owner")
        for name, ability in character.abilities.items():
            die = card_line(_DICE, f"{name.upper()} d{ability.size} {RATINGS[ability.size]}", ability.tone, "owner")
            yield from (die, die._replace(is_record=True))
        for injury in character.marks_of(Injury):
            # It may have been read from the GM's cause.
            if injury.harm:
                yield card_line(
                    _DICE, f"{injury.ability.upper()} d{injury.size}: {harm_table.spell(injury.harm)}", "dim"
                )
        if character.in_play and not character.dying:
            yield from _next_check(play, character)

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


def _next_check(play: IronPlay, hero: IronCharacter) -> Iterator[CardLine]:
    """A line for each TN that a blow can bring, by its damage before Armor."""
    to_zero = hero.armor + hero.health
    for least, most, tn in odds.TNS[1:] if hero.exposed else odds.TNS:
        up_to = "+" if most is None else f"-{to_zero + most}" if most else ""
        bare, braced = (percent(odds.injury_check(play, hero, tn, boons).chance) for boons in (0, 1))
        chances = f"{bare} ({braced} braced)" if hero.stamina else bare
        yield card_line(_CHECK, f"Hit for {to_zero + least}{up_to}: TN {tn}, {chances}", reader="owner")
    danger = odds.danger(play, hero)
    yield card_line(_CHECK, danger or "No single check can kill them.", "danger" if danger else "dim", "owner")
