"""A character's page of the downtime screen: their dice, and what the next blow would risk."""

from aftermath.engine.declare.pieces import Line, Section, line
from aftermath.engine.state.events import Tone
from aftermath.engine.text import percent, sentence
from aftermath.rules.iron_and_myth import harm_table, odds
from aftermath.rules.iron_and_myth.injuries import WHILE_WOUNDED
from aftermath.rules.iron_and_myth.sheet import RATINGS, WOUNDED_DIE, Ability, IronCharacter, IronPlay


def details(play: IronPlay, hero: IronCharacter) -> list[Section]:
    if not hero.abilities:
        return [Section("No Ability Dice", [line("They make no Injury Check, and die at 0 HP.")])]
    sections = []
    if hero.dying:
        sections.append(Section("Dying", [line("Only `spare` saves them. A Last Stand may come first.", "danger")]))
    elif hero.wounded:
        effects = [line(sentence(effect), "warn") for effect in WHILE_WOUNDED]
        sections.append(Section("Wounded: another Injury kills", effects))
    sections.append(Section("Ability Dice", dice(play, hero)))
    if hero.in_play and not hero.dying:
        sections.append(Section("The next Injury Check", _next_check(play, hero)))
    return sections


def dice(play: IronPlay, hero: IronCharacter) -> list[Line]:
    return [_die(play, name, ability) for name, ability in hero.abilities.items()]


def _die(play: IronPlay, name: str, ability: Ability) -> Line:
    text = f"{name.upper()} d{ability.size} {RATINGS[ability.size]}"
    if ability.steps_down:
        text += f", down from d{ability.healthy}"
    if ability.injuries:
        dated = (f"{play.clock.date(each.day)} {harm_table.spell(each.harm)}".strip() for each in ability.injuries)
        text += f" ({'; '.join(dated)})"
    return line(text, tone_of(ability))


def tone_of(ability: Ability) -> Tone:
    if ability.size == WOUNDED_DIE:
        return "danger"
    return "warn" if ability.steps_down else "plain"


def _next_check(play: IronPlay, hero: IronCharacter) -> list[Line]:
    """A row for each TN that a blow can bring, by its damage before Armor."""
    lines = []
    for overflow, most, tn in odds.TNS:
        if hero.exposed and not overflow:
            continue
        blow = _blows(hero.armor + hero.health, overflow, most)
        bare, braced = (percent(odds.to_pass(odds.injury_check(play, hero, tn, boons))) for boons in (0, 1))
        chances = f"{bare} ({braced} braced)" if hero.stamina else bare
        lines.append(line(f"Hit for {blow}: TN {tn}, {chances}"))
    danger = odds.danger(play, hero)
    return [*lines, line(danger, "danger") if danger else line("No single check can kill them.", "dim")]


def _blows(to_zero: int, least: int, most: int | None) -> str:
    if most is None:
        return f"{to_zero + least}+"
    return f"{to_zero + least}-{to_zero + most}" if most > least else str(to_zero + least)
