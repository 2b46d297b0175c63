"""Death, and the Last Stand that may come before it."""

from aftermath.engine.characters import aid
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed, OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.engine.time.clock import day_of
from aftermath.rules.iron_and_myth.sheet import IronCharacter, IronPlay

DOOMED = chronicled("doomed", "danger", "{who} takes a mortal Injury", "{who} took a mortal Injury")
STANDS = chronicled(
    "last-stand",
    "accent",
    "{who} makes a Last Stand: a {stand}",
    "{who} made a Last Stand (a {stand})",
    ending="after a Last Stand",
)

STANDS_BY_WORD = {"blow": "Final Blow", "deed": "Greater Deed"}
_EFFECTS = {
    "blow": "One attack or action against a single foe: a Critical Blow, Wounded or not. Deal it with `hit`.",
    "deed": "One heroic act. Call for a last Check if it needs one.",
}


class WhileDying(OwedChoice):
    def lapsed(self, play: IronPlay) -> str | None:
        hero = self.roller(play)
        return None if hero.dying else f"{hero.name} is spared"


class LastStand(WhileDying):
    kind = "last-stand"
    stakes = "You are dying. You may first strike one Critical Blow, or do one heroic act. Death follows either way."

    def foregone(self, play: IronPlay) -> str | None:
        """It is a player's choice, and it is an action."""
        hero = self.roller(play)
        return "no" if hero.npc or aid.unable(play, hero) else None

    def question(self, play: IronPlay) -> Question:
        return Question(
            f"{self.roller(play).name} is dying. Is there a Last Stand?",
            choices=[*STANDS_BY_WORD.items(), ("no", "dies now")],
            note="The player asks and the Referee allows. Death follows either way.",
            public="Last Stand",
        )

    def resolve(self, play: IronPlay, word: str) -> None:
        hero = self.roller(play)
        if word == "no":
            if why := aid.unable(play, hero):
                play.say(f"{why}, so there is no Last Stand", hero, "dim")
            _die_of_injury(play, hero)
            return
        hero.last_stand = word
        stand = STANDS_BY_WORD[word]
        play.log(STANDS, hero, f"{hero.name} makes a Last Stand: a {stand}", entry=hero.doom, stand=stand)
        play.owe(LastAct(who=hero.id))


class LastAct(WhileDying):
    kind = "last-act"

    def foregone(self, play: IronPlay) -> str | None:
        return "finished" if aid.unable(play, self.roller(play)) else None

    def question(self, play: IronPlay) -> Question:
        hero = self.roller(play)
        stand = STANDS_BY_WORD[hero.last_stand]
        return Question(
            f"{hero.name}'s {stand}",
            # Not "done": while a choice is asked, its first letter is no hotkey, and a Final Blow needs `hit`.
            choices=[("finished", f"it is resolved, and {hero.name} dies")],
            note=_EFFECTS[hero.last_stand],
            public=stand,
            is_ruling=True,
        )

    def answer(self, play: IronPlay, text: str) -> None:
        super().answer(play, "finished" if text.casefold() == "done" else text)

    def resolve(self, play: IronPlay, word: str) -> None:
        _die_of_injury(play, self.roller(play))


def die(play: IronPlay, hero: IronCharacter, how: str, entry: int | None, cause: str) -> None:
    """The log says `how`, in the rules' words. The memorial has the GM's `cause`, if the blow had one."""
    play.kill(hero, how, entry)
    if cause and hero.death:
        hero.death.cause = cause


def _die_of_injury(play: IronPlay, hero: IronCharacter) -> None:
    die(play, hero, "an Injury while Wounded", hero.doom, hero.doom_cause)


def doom(play: IronPlay, hero: IronCharacter, entry: int, cause: str, told: bool = False) -> None:
    """`told` says that the story already opens with the cause."""
    hero.doom = hero.collapse = hero.last_fall = entry
    hero.doom_cause = cause
    play.doom(hero)
    text = f"{hero.name} suffers an Injury while Wounded, and is dying"
    play.log(DOOMED, hero, text, entry=entry, cause="" if told else cause)
    play.owe(LastStand(who=hero.id))


def die_without_dice(play: IronPlay, hero: IronCharacter) -> None:
    """Only an NPC can lack the dice, and dies at 0 HP."""
    if hero.abilities:
        return
    if not hero.npc:
        raise Refusal(f"{hero.name} needs the five Ability Dice to be one of the party.", "Add them with `set`.")
    if hero.exposed:
        play.kill(hero, "cut down")


def die_while_away(play: IronPlay, hero: IronCharacter, minutes: int) -> None:
    """A Last Stand is a matter of moments, so the dying who left play died as soon as the clock moved."""
    if hero.dying and minutes:
        hero.parked = []
        _die_of_injury(play, hero)
        assert hero.death
        hero.death.day = day_of(play.clock.calendar - minutes)


def end_dying(play: IronPlay, hero: IronCharacter) -> None:
    hero.doom = hero.collapse = None


def spare(play: IronPlay, hero: IronCharacter) -> None:
    hero.doom, hero.last_stand = None, ""
    if not hero.abilities:
        hero.health = max(1, hero.health)


class UnlessDying(Owed):
    """A check or an Injury, which no longer matters to the dying."""

    def lapsed(self, play: IronPlay) -> str | None:
        hero = self.roller(play)
        return f"{hero.name} is already dying" if hero.dying else None
