"""A hero's card: their dice, and what the next blow would risk. The game hides no danger from their player."""

from collections.abc import Iterator

from aftermath.engine.declare.cards import CardLine, card_line
from aftermath.engine.text import percent, sentence
from aftermath.rules.iron_and_myth import harm_table, odds
from aftermath.rules.iron_and_myth.injuries import WHILE_WOUNDED
from aftermath.rules.iron_and_myth.sheet import RATINGS, Injury, IronCharacter, IronPlay

_DICE, _CHECK = "Ability Dice", "The next Injury Check"


def lines(play: IronPlay, hero: IronCharacter) -> Iterator[CardLine]:
    if not hero.abilities:
        yield card_line("No Ability Dice", "They make no Injury Check, and die at 0 HP.")
        return
    if hero.dying:
        yield card_line("Dying", "A Last Stand may come first.", "danger", "owner")
        yield card_line("Dying", "Only `spare` saves them.", "danger")
    elif hero.wounded:
        for effect in WHILE_WOUNDED:
            yield card_line("Wounded: another Injury kills", sentence(effect), "warn", "owner")
    for name, ability in hero.abilities.items():
        text = f"{name.upper()} d{ability.size} {RATINGS[ability.size]}"
        die = card_line(
            _DICE, f"{text}, down from d{ability.healthy}" if ability.is_injured else text, ability.tone, "owner"
        )
        yield from (die, die._replace(is_record=True))
    for injury in hero.marks_of(Injury):
        # It may have been read from the GM's cause.
        if injury.harm:
            yield card_line(_DICE, f"{injury.ability.upper()} d{injury.size}: {harm_table.spell(injury.harm)}", "dim")
    if hero.in_play and not hero.dying:
        yield from _next_check(play, hero)


def _next_check(play: IronPlay, hero: IronCharacter) -> Iterator[CardLine]:
    """A line for each TN that a blow can bring, by its damage before Armor."""
    to_zero = hero.armor + hero.health
    for least, most, tn in odds.TNS[1:] if hero.exposed else odds.TNS:
        up_to = "+" if most is None else f"-{to_zero + most}" if most else ""
        bare, braced = (percent(odds.injury_check(play, hero, tn, boons).chance or 0) for boons in (0, 1))
        chances = f"{bare} ({braced} braced)" if hero.stamina else bare
        yield card_line(_CHECK, f"Hit for {to_zero + least}{up_to}: TN {tn}, {chances}", reader="owner")
    danger = odds.danger(play, hero)
    yield card_line(_CHECK, danger or "No single check can kill them.", "danger" if danger else "dim", "owner")
