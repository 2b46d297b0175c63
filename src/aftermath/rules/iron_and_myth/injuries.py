"""An Injury steps one Ability Die down. At d6 the character is Wounded, and the next one kills."""

from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, Setting, command
from aftermath.engine.declare.values import YES_NO, Choices, Word
from aftermath.engine.harm import marks
from aftermath.engine.harm.damage import ASKED_CAUSE
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed
from aftermath.rules.iron_and_myth import death, harm_table
from aftermath.rules.iron_and_myth.sheet import ABILITIES, STEP, WOUNDED_DIE, Injury, IronCharacter, IronPlay

FUMBLE_KILLS = Setting(
    "fumble-kills", YES_NO, "yes", "Whether a Fumble's second Injury kills someone whom its first left Wounded"
)
INJURED = chronicled(
    "injured",
    "warn",
    "{who} suffers an Injury to {ability}",
    "{who} suffered an Injury to {ability}",
    several="suffered Injuries to {which}",
    leaves=Injury.kind,
)
WOUNDED = chronicled("wounded", "danger", "{who} is Wounded", "{who} was left Wounded")

WHILE_WOUNDED = ("1 Bane on all Checks", "weapon dice of 1 or 2 deal no damage", "no Critical Blows")
ABILITY = Word(tuple(ABILITIES), {whole: name for name, whole in ABILITIES.items()})


class InjuryChoice(death.UnlessDying, OwedChoice):
    kind = "injury"

    entry: int
    harm: str = ""
    cause: str = ""
    # A Fumble brings two, which are chosen in turn.
    left: int = 1
    second: bool = False

    def kills(self, play: IronPlay) -> bool:
        return self.roller(play).wounded and (not self.second or play.setting(FUMBLE_KILLS))

    def foregone(self, play: IronPlay) -> str | None:
        # The Injury that kills steps no die down, so any Ability will do.
        return "con" if self.kills(play) else None

    def question(self, play: IronPlay) -> Question:
        hero = self.roller(play)
        which = "second Injury" if self.second else "Injury"
        if self.left > 1:
            which = "first Injury of 2"
        notes = []
        if self.harm:
            notes.append(f"Suggested: {harm_table.ABILITY_FOR[self.harm].upper()} ({harm_table.spell(self.harm)}).")
        fatal = self.left > 1 and hero.weakest == WOUNDED_DIE + STEP and play.setting(FUMBLE_KILLS)
        if fatal:
            notes.append("If this one takes a die to d6, the second kills.")
        return Question(
            f"{hero.name}'s {which}: which Ability fits the fiction?",
            deadly=fatal or self.kills(play),
            choices=_choices(hero, with_harms=not self.harm),
            note=" ".join(notes),
        )

    def answer(self, play: IronPlay, text: str) -> None:
        super().answer(play, ABILITY.aliases.get(text.casefold(), text))

    def resolve(self, play: IronPlay, word: str) -> None:
        hero = self.roller(play)
        if self.kills(play):
            death.doom(play, hero, self.entry, self.cause, told=True)
            return
        step_down(play, hero, word, self.entry, self.harm)
        if self.left > 1:
            play.owe(InjuryChoice(who=hero.id, entry=self.entry, harm=self.harm, cause=self.cause, second=True))


def _choices(hero: IronCharacter, with_harms: bool = True) -> Choices:
    choices = []
    for name, ability in hero.abilities.items():
        meaning = _step(ability.size)
        if ability.size - STEP == WOUNDED_DIE:
            meaning += " WOUNDED"
        if with_harms:
            meaning += f": {', '.join(map(harm_table.spell, harm_table.HARMS[name]))}"
        choices.append((name, meaning))
    return choices


def _step(size: int) -> str:
    return "stays d6" if size == WOUNDED_DIE else f"d{size} → d{size - STEP}"


def step_down(play: IronPlay, hero: IronCharacter, name: str, entry: int, harm: str, cause: str = "") -> None:
    ability = hero.abilities[name]
    was_wounded, size, health, max_health = hero.wounded, ability.size, hero.health, hero.max_health
    if size > WOUNDED_DIE:
        ability.size -= STEP
        marks.give(play, hero, Injury.to(name, ability.size, entry, harm))
    hero.health = min(health, hero.max_health)
    changes = [f"{name.upper()} {_step(size)}"]
    if hero.max_health < max_health:
        changes.append(f"maximum HP {max_health} → {hero.max_health}")
    if hero.health < health:
        changes.append(f"HP {health} → {hero.health}")
    text = f"{hero.name} suffers an Injury: {', '.join(changes)}"
    play.log(INJURED, hero, text, entry=entry, ability=name.upper(), cause=cause)
    if hero.wounded and not was_wounded:
        play.log(WOUNDED, hero, f"{hero.name} is WOUNDED: another Injury kills", entry=entry)
        play.say(f"While Wounded: {'; '.join(WHILE_WOUNDED)}", hero, "warn")


def warn_of_d6(play: IronPlay, hero: IronCharacter) -> None:
    if hero.wounded:
        text = f"A d6 is not a healthy rating: with {listed(hero.at(WOUNDED_DIE))} at d6, {hero.name} is Wounded"
        play.say(f"{text}, and an Injury kills", hero, "warn")


def fewest_that_kill(play: IronPlay, hero: IronCharacter) -> int:
    """How many more Injuries could kill them, after those whose Ability is still to be chosen."""
    owed = sum(choice.left for choice in play.owed(InjuryChoice, hero))
    return max(1, (hero.weakest - WOUNDED_DIE) // STEP + 1 - owed)


def _require_injurable(play: IronPlay, hero: IronCharacter) -> None:
    if hero.dying:
        raise Refusal(f"{hero.name} is already dying.", "Answer their Last Stand.")
    if not hero.abilities:
        raise Refusal(f"{hero.name} has no Ability Dice to injure.", "Use `hit` or `kill`.")


def _offer_abilities(play: IronPlay, given: Given) -> Offer:
    hero, *others = given["who"]
    if any(each.wounded for each in given["who"]):
        return Offer(hint="This KILLS whoever is Wounded, whichever the Ability.")
    return Offer() if others else Offer(choices=_choices(hero))


@command(
    "injure",
    "An Injury by the Referee's word, with no check. It kills the Wounded",
    EACH,
    Arg("ability", ABILITY, "Ability", offer=_offer_abilities),
    ASKED_CAUSE,
    topic="Injuries",
    key="i, m i",
    label="injure",
    requires=_require_injurable,
)
def injure(play: IronPlay, hero: IronCharacter, ability: str, cause: str = "") -> None:
    entry = hero.last_fall = play.new_entry()
    if hero.wounded:
        death.doom(play, hero, entry, cause)
    else:
        step_down(play, hero, ability, entry, harm_table.named_in(cause), cause)
