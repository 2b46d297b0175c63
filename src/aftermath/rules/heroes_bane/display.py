"""Heroes Bane on the screens and in the JSON status."""

from collections.abc import Iterable, Sequence

from aftermath.engine.declare.cards import CardLine
from aftermath.engine.declare.display import Display, Measure, Road
from aftermath.engine.declare.pieces import Line, Piece, Span, line
from aftermath.engine.text import listed, plural
from aftermath.rules.heroes_bane import card, madness, outlook
from aftermath.rules.heroes_bane.medicine import complications, healing, injuries
from aftermath.rules.heroes_bane.medicine.medical import SEVERE, days_needed, phase, steps_left
from aftermath.rules.heroes_bane.pools import POOLS
from aftermath.rules.heroes_bane.projects import crafting, factors, pace
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, LostLimb, Project, Scarring, words

_DURABILITY = {"durability", "maximum", "patched", "is_wrecked"}


class HeroesBaneDisplay(Display[Hero]):
    columns = ("Vigor", "Morale")
    downtime = "Downtime"

    def cells(self, play: BanePlay, character: Hero) -> Sequence[Piece]:
        return [pool.gauge(character) for pool in POOLS.values()]

    def states(self, play: BanePlay, character: Hero) -> list[Span]:
        spans = self.public_states(play, character)
        spans += [Span(madness.LEVELS[each.level].title.lower(), "warn") for each in character.madness]
        if character.course:
            spans.append(Span("training", "dim"))
        if any(pace.interval(play, project) for project in character.projects):
            spans.append(Span("working", "dim"))
        return spans

    def public_states(self, play: BanePlay, character: Hero) -> list[Span]:
        # The tags come last on a line that may be cut short, so an alarm is flagged at its head too.
        spans = [Span("IN PERIL", "danger")] if character.in_peril else []
        spans += [Span(f"NO {name.upper()}", "danger") for name, pool in POOLS.items() if not pool.level(character)]
        if any(injury.bleeding for injury in character.injuries):
            spans.append(Span("BLEEDING", "danger"))
        spans += map(_injury_state, injuries.most_urgent_first(character.injuries))
        running = complications.running(*character.injuries)
        spans += [Span(words(name), "warn") for name in running if name not in injuries.COMPLICATION_TAGS]
        return spans + [Span(f"amputee ({each.part})", "dim") for each in character.marks_of(LostLimb)]

    def upcoming(self, play: BanePlay, character: Hero) -> list[Span]:
        """The book has nothing happen by the round, so this only keeps an open wound in sight."""
        return [Span("bleeds on", "warn")] if any(injury.bleeding for injury in character.injuries) else []

    def measures(self, character: Hero) -> list[Measure]:
        return outlook.measures(character)

    def prospects(self, play: BanePlay, character: Hero) -> list[str]:
        return outlook.prospects(play, character)

    def road(self, play: BanePlay, character: Hero, days: int) -> Road:
        return outlook.road(play, character, super().road(play, character, days))

    def needs(self, play: BanePlay, character: Hero) -> Span | None:
        return outlook.needs(play, character)

    def card(self, play: BanePlay, character: Hero) -> Iterable[CardLine]:
        return card.card(play, character)

    def banner(self, play: BanePlay) -> list[Line]:
        party = [hero for hero in play.cast.in_play if not hero.npc]
        groups = {
            "To tend": [hero for hero in party if any(map(steps_left, hero.injuries))],
            "Healing": [hero for hero in party if healing.mending(hero)],
            "Training": [hero for hero in party if hero.course],
            "Projects": [hero for hero in party if hero.projects],
        }
        return [line(f"{title}: {listed((h.name for h in who), most=3)}") for title, who in groups.items() if who]

    def epitaph(self, play: BanePlay, character: Hero) -> str:
        healed = len(character.healed_injuries)
        survived = [f"survived {plural(healed, 'injury', 'injuries')}"] if healed else []
        finished = [f"finished {plural(character.works_finished, 'work')}"] if character.works_finished else []
        return ", ".join(survived + finished)

    def status(self, play: BanePlay, character: Hero) -> dict[str, object]:
        course = character.course
        return {
            **play.rules.status(character),
            "skills": dict(character.skills),
            "injuries": [_injury(play, injury) for injury in character.injuries],
            "attended_by": None if character.carer is None else play[character.carer].name,
            "madness": [{"level": each.level, "text": each.text} for each in character.madness],
            "training": course and course.model_dump(exclude={"entry", "put_in"}),
            "projects": [_project(play, character, project) for project in character.projects],
            "gear": [item.model_dump() for item in character.gear if item.maximum],
            "stock": [item.model_dump(exclude=_DURABILITY) for item in character.gear if not item.maximum],
            "recipes": dict(character.recipes),
            "specializations": list(character.specializations),
            "amputations": [each.part for each in character.marks_of(LostLimb)],
        }

    def looks(self, character: Hero) -> str:
        if character.down:
            return "down"
        if character.vigor * 2 <= character.max_vigor or any(i.severity >= SEVERE for i in character.injuries):
            return "wounded"
        return "hurt" if character.injuries or character.vigor < character.max_vigor else "unhurt"

    def caps(self, character: Hero) -> dict[str, tuple[int, int]]:
        cap, scars = character.max_morale, len(character.marks_of(Scarring))
        return {"Morale": (cap + scars, cap)} if scars else {}


def _injury_state(injury: Injury) -> Span:
    text = f"{injury.toxin or injury.type} {injury.severity}"
    if not steps_left(injury):
        return Span(f"{text} healing")
    return Span(text, "danger" if injury.severity >= SEVERE else "warn")


def _injury(play: BanePlay, injury: Injury) -> dict[str, object]:
    return {
        **injury.model_dump(include={"severity", "part", "type", "toxin", "bleeding", "complications", "healed"}),
        "phase": phase(injury),
        "steps": steps_left(injury),
        "needed": days_needed(play, injury),
    }


def _project(play: BanePlay, hero: Hero, project: Project) -> dict[str, object]:
    return {
        **project.model_dump(include={"name", "kind", "skill", "progress", "needed", "flaws"}),
        "dc": factors.dc(project),
        "chance": round(float(crafting.check(play, hero, project).chance or 0), 4),
        "check_minutes": pace.check_time(play, project),
        "bonus_quality": project.finer,
    }
