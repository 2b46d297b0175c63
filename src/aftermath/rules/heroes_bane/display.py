"""Heroes Bane on the screens and in the JSON status."""

from collections.abc import Mapping, Sequence

from aftermath.engine.declare.display import Display, Harm, Measure, Road
from aftermath.engine.declare.pieces import Gauge, Line, Piece, Section, Span, line
from aftermath.engine.state.events import Event
from aftermath.engine.text import listed, plural
from aftermath.engine.time.clock import day_of
from aftermath.rules.heroes_bane import madness, outlook, pages
from aftermath.rules.heroes_bane.medicine import complications, failures, healing, injuries
from aftermath.rules.heroes_bane.medicine.medical import SEVERE, days_needed, phase, steps_left
from aftermath.rules.heroes_bane.projects import crafting, factors, pace
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay, Hero, Injury, Project, words

_DURABILITY = {"durability", "maximum", "patched"}


class HeroesBaneDisplay(Display[Hero]):
    columns = ("Vigor", "Morale")
    pool_fields = ("vigor", "max_vigor")
    downtime = "Downtime"

    def cells(self, play: BanePlay, character: Hero) -> Sequence[Piece]:
        return [_gauge(character.level(pool), character.maximum(pool)) for pool in POOLS]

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
        spans += [Span(f"NO {pool.upper()}", "danger") for pool in POOLS if not character.level(pool)]
        if any(injury.bleeding for injury in character.injuries):
            spans.append(Span("BLEEDING", "danger"))
        spans += map(_injury_state, injuries.most_urgent_first(character.injuries))
        running = dict.fromkeys(name for injury in character.injuries for name in complications.running(injury))
        spans += [Span(words(name), "warn") for name in running if name not in injuries.COMPLICATION_TAGS]
        return spans + [Span(f"amputee ({part})", "dim") for part in character.amputations]

    def upcoming(self, play: BanePlay, character: Hero) -> list[Span]:
        """The book has nothing happen by the round, so this only keeps an open wound in sight."""
        return [Span("bleeds on", "warn")] if any(injury.bleeding for injury in character.injuries) else []

    def measures(self, character: Hero) -> list[Measure]:
        return outlook.measures(character)

    def prospects(self, play: BanePlay, character: Hero) -> list[str]:
        return outlook.prospects(play, character)

    def road(self, play: BanePlay, character: Hero, days: int) -> Road:
        return outlook.road(play, character, days)

    def needs(self, play: BanePlay, character: Hero) -> Span | None:
        return pages.needs(play, character)

    def details(self, play: BanePlay, character: Hero) -> list[Section]:
        return pages.details(play, character)

    def banner(self, play: BanePlay) -> list[Line]:
        party = [hero for hero in play.cast.in_play if not hero.npc]
        groups = {
            "To tend": [hero for hero in party if any(map(steps_left, hero.injuries))],
            "Healing": [hero for hero in party if healing.mending(hero)],
            "Training": [hero for hero in party if hero.course],
            "Projects": [hero for hero in party if hero.projects],
        }
        return [line(f"{title}: {listed((h.name for h in who), most=3)}") for title, who in groups.items() if who]

    def record(self, play: BanePlay, character: Hero) -> list[Section]:
        lists = {
            "Injuries": [f"{injury.label}, since {play.clock.date(injury.day)}" for injury in character.injuries],
            "Madness": [madness.label(each) for each in character.madness],
        }
        for title, memories in character.past.items():
            lists[title] = [each if isinstance(each, str) else each.spelled(play.clock) for each in memories]
        sections = [Section(title, [line(text) for text in texts]) for title, texts in lists.items() if texts]
        return [*sections, pages.knowledge(character)] if character.skills else sections

    def epitaph(self, play: BanePlay, character: Hero) -> str:
        counts = {"injury": ("Healed injuries", "injuries", "survived"), "work": ("Finished work", "works", "finished")}
        return ", ".join(
            f"{verb} {plural(len(character.past[title]), noun, many)}"
            for noun, (title, many, verb) in counts.items()
            if title in character.past
        )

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
            "amputations": list(character.amputations),
        }

    def condition(self, character: Hero) -> str:
        if character.down:
            return "down"
        if character.vigor * 2 <= character.max_vigor or any(i.severity >= SEVERE for i in character.injuries):
            return "wounded"
        return "hurt" if character.injuries or character.vigor < character.max_vigor else "unhurt"

    def lasting_harm(self, character: Hero) -> list[str]:
        scars = [f"Scarring: Morale cap -{character.scars}"] if character.scars else []
        return scars + [f"Amputation: {part}" for part in character.amputations]

    def harms(self, character: Hero, chronicle: Mapping[str, Sequence[Event]]) -> list[Harm]:
        suffered = chronicle.get(complications.COMPLICATION.kind, ())
        scarrings = [event for event in suffered if event.facts.get("what") == "scarring"][: character.scars]
        unrecorded = [None] * (character.scars - len(scarrings))
        amputations = {event.facts.get("part"): event for event in chronicle.get(failures.AMPUTATED.kind, ())}
        harms = [_harm("Scarring: Morale cap -1", event) for event in [*unrecorded, *scarrings]]
        return harms + [_harm(f"Amputation: {part}", amputations.get(part)) for part in character.amputations]

    def caps(self, character: Hero) -> list[str]:
        cap = character.max_morale
        return [f"Morale cap {cap + character.scars} → {cap}"] if character.scars else []


def _harm(what: str, event: Event | None) -> Harm:
    return Harm(what, what, day_of(event.minute), event.entry) if event else Harm(what, what)


def _gauge(level: int, maximum: int) -> Gauge:
    if level == 0:
        return Gauge(level, maximum, "danger")
    return Gauge(level, maximum, "warn" if level * 2 <= maximum else "good")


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
