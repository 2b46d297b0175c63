"""A character's page of the downtime screen: their dice, and what the next blow would risk."""

from aftermath.engine.declare.display import Line, Section, Span, line
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed, percent, sentence
from aftermath.rules.iron_and_myth import harm_table, odds
from aftermath.rules.iron_and_myth.sheet import RATINGS, WHILE_WOUNDED, WOUNDED_DIE, Ability, IronCharacter, IronPlay


def needs(hero: IronCharacter) -> Span | None:
    if hero.dying:
        return Span("the Last Stand", "danger")
    if hero.wounded:
        return Span(f"mend {listed(hero.at(WOUNDED_DIE))}: Wounded", "danger")
    if hero.exposed:
        return Span("heal: Exposed", "danger")
    if hero.injured:
        return Span(f"mend {listed(name.upper() for name in hero.injured)}", "warn")
    if hero.health < hero.max_health:
        return Span(f"heal {hero.max_health - hero.health} HP")
    if hero.max_stamina and hero.stamina < hero.max_stamina:
        return Span(f"regain {hero.max_stamina - hero.stamina} Stamina")
    return None


def details(play: IronPlay, hero: IronCharacter) -> list[Section]:
    sections = []
    if hero.dying:
        sections.append(Section("Dying", [line("Nothing saves them. A Last Stand may come first.", "danger")]))
    elif hero.wounded:
        effects = [line(sentence(effect), "warn") for effect in WHILE_WOUNDED]
        sections.append(Section("Wounded: another Injury kills", effects))
    sections.append(Section("Ability Dice", dice(hero)))
    if hero.in_play and not hero.dying:
        sections.append(Section("The next Injury Check", _next_check(play, hero)))
    return sections


def dice(hero: IronCharacter) -> list[Line]:
    return [_die(name, ability) for name, ability in hero.abilities.items()]


def _die(name: str, ability: Ability) -> Line:
    text = f"{name.upper()} d{ability.size:<2} {RATINGS[ability.size]}"
    if not ability.steps_down:
        return line(text)
    when = "; ".join(f"day {each.day} {harm_table.spell(each.harm)}".strip() for each in ability.injuries)
    tone: Tone = "danger" if ability.size == WOUNDED_DIE else "warn"
    return line(f"{text}, down from d{ability.healthy}" + (f" ({when})" if when else ""), tone)


def _next_check(play: IronPlay, hero: IronCharacter) -> list[Line]:
    """A row for each TN that a blow can bring, by its damage before Armor."""
    lines = []
    above = None
    for overflow, tn in odds.TNS:
        if hero.exposed and not overflow:
            continue
        least = hero.armor + hero.health + overflow
        blow = f"{least}+" if above is None else f"{least}-{above - 1}" if above - 1 > least else str(least)
        above = least
        bare, braced = (percent(odds.to_pass(odds.injury_check(play, hero, tn, boons))) for boons in (0, 1))
        lines.append(line(f"Hit for {blow}: TN {tn}, {bare}" + f" ({braced} braced)" * (hero.stamina > 0)))
    lines.reverse()
    danger = odds.danger(play, hero)
    return [*lines, line(danger, "danger") if danger else line("No single check can kill them.", "dim")]
