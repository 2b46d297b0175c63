"""Heroes Bane on the screens and in the JSON status."""

from collections.abc import Iterable, Sequence

from aftermath.engine.characters import aid
from aftermath.engine.declare.cards import CardLine
from aftermath.engine.declare.display import Display, Measure, Road, those
from aftermath.engine.declare.pieces import Line, Piece, Span, line
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed, percent, plural
from aftermath.engine.time import forecasts
from aftermath.engine.time.signs import FIT, Sign
from aftermath.rules.heroes_bane import card, madness, skills, training
from aftermath.rules.heroes_bane.medicine import complications, healing, injuries, remedies, treatment
from aftermath.rules.heroes_bane.medicine.medical import SEVERE, days_needed, phase, steps_left
from aftermath.rules.heroes_bane.pools import POOLS
from aftermath.rules.heroes_bane.projects import crafting, factors, working
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, LostLimb, Project, Scarring, words

PROJECT_ENDS = Sign("P", "project ends", "accent")
COURSE_ENDS = Sign("L", "course ends", "accent")
_DURABILITY = {"durability", "maximum", "patched", "is_wrecked"}


class HeroesBaneDisplay(Display[Hero]):
    columns = ("Vigor", "Morale")
    downtime = "Downtime"
    fields_on_card = (*skills.COMMON, "marks")

    def cells(self, play: BanePlay, character: Hero) -> Sequence[Piece]:
        return [pool.gauge(character) for pool in POOLS.values()]

    def states(self, play: BanePlay, character: Hero) -> list[Span]:
        spans = self.public_states(play, character)
        spans += [Span(madness.LEVELS[each.level].title.lower(), "warn") for each in character.madness]
        works = any(crafting.interval(play, project) for project in character.projects)
        return spans + those("dim", {"training": character.course, "working": works})

    def public_states(self, play: BanePlay, character: Hero) -> list[Span]:
        # The tags come last on a line that may be cut short, so an alarm is flagged at its head too.
        dangers = {
            "IN PERIL": character.in_peril,
            "NO VIGOR": not character.vigor,
            "NO MORALE": not character.morale,
            "BLEEDING": any(injury.bleeding for injury in character.injuries),
        }
        spans = those("danger", dangers)
        spans += map(_injury_state, injuries.most_urgent_first(character.injuries))
        running = complications.running(*character.injuries)
        spans += [Span(words(name), "warn") for name in running if name not in injuries.COMPLICATION_TAGS]
        return spans + [Span(f"amputee ({each.part})", "dim") for each in character.marks_of(LostLimb)]

    def upcoming(self, play: BanePlay, character: Hero) -> list[Span]:
        """The book has nothing happen by the round, so this only keeps an open wound in sight."""
        return [Span("bleeds on", "warn")] if any(injury.bleeding for injury in character.injuries) else []

    def needs(self, play: BanePlay, character: Hero) -> Span | None:
        if character.injuries:
            return _medical_need(play, character)
        if character.madness:
            lasting = any(each.ends is None for each in character.madness)
            return Span("therapy or a quest" if lasting else "time to recover", "warn")
        if short := [pool for pool in POOLS.values() if not pool.is_full(character)]:
            if character.lacking:
                return Span(listed(character.lacking), "danger")
            missing = short[0].maximum(character) - short[0].level(character)
            return Span("rest: both pools" if len(short) > 1 else f"rest: {missing} {short[0].label}")
        if any(crafting.is_out_of_reach(character, project) for project in character.projects):
            return Span("revise a project", "warn")
        if idle := [project for project in character.projects if not crafting.interval(play, project)]:
            return Span(f"work on {idle[0].name}", "accent")
        return None

    def measures(self, character: Hero) -> list[Measure]:
        found = [
            Measure(pool.label, f"{pool.level(character)}/{pool.maximum(character)}", pool.is_full(character))
            for pool in POOLS.values()
        ]
        severities: dict[str, list[str]] = {}
        for injury in character.injuries:
            severities.setdefault(injury.site, []).append(str(injury.severity))
        found += [Measure(site, f"at {listed(each)}") for site, each in severities.items()]
        found += [Measure(words(name).title(), "runs") for name in complications.running(*character.injuries)]
        return found + [Measure(label, "holds") for label in dict.fromkeys(map(madness.label, character.madness))]

    def prospects(self, play: BanePlay, character: Hero) -> list[str]:
        told = []
        if character.injuries:
            told.append(f"needs {_medical_need(play, character).text}")
        elif character.vigor < character.max_vigor:
            fit = forecasts.of(play, character).full
            told.append(f"fit on {play.clock.date(fit)}" if fit else "no full recovery in sight")
        for project in character.projects:
            ends = working.last_day(play, character, project)
            outlook = f"ends about {play.clock.date(ends)}" if ends else "at a standstill"
            told.append(f"{project.name} {project.progress}/{project.needed}, {outlook}")
        if course := character.course:
            stage = f"{course.weeks_done}/{course.weeks} weeks"
            stage = f"waits for {plural(course.marks, 'Mark')}" if course.passed else stage
            told.append(f"{skills.label(course.skill)} training {stage}")
        if character.idle_since is not None and not working.occupied(play, character):
            told.append(f"idle since {play.clock.date(character.idle_since)}")
        return told

    def road(self, play: BanePlay, character: Hero, days: int) -> Road:
        of_vigor = super().road(play, character, days)
        marks: list[tuple[int | None, Sign]] = [*of_vigor.marks]
        if character.injuries:
            ahead = forecasts.of(play, character)
            healed = [ahead.mended.get(injury.entry, 0) for injury in character.injuries]
            marks = [(max(ahead.full, *healed), FIT)] if ahead.full and all(healed) else []
        marks += [(working.last_day(play, character, project), PROJECT_ENDS) for project in character.projects]
        if character.course:
            marks.append((training.last_day(play, character, character.course), COURSE_ENDS))
        return Road(of_vigor.levels, [(day, sign) for day, sign in marks if day is not None])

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
        if character.in_peril or not character.vigor:
            return "down"
        if character.vigor * 2 <= character.max_vigor or any(i.severity >= SEVERE for i in character.injuries):
            return "wounded"
        return "hurt" if character.injuries or character.vigor < character.max_vigor else "unhurt"

    def caps(self, character: Hero) -> dict[str, tuple[int, int]]:
        cap, scars = character.max_morale, len(character.marks_of(Scarring))
        return {"Morale": (cap + scars, cap)} if scars else {}


def _medical_need(play: BanePlay, hero: Hero) -> Span:
    injury, curable = injuries.most_urgent_first(hero.injuries)[0], remedies.curable(hero)
    dying = hero.suffers("critical-collapse")
    if dying or (curable and not steps_left(injury)):
        return _care(play, remedies.cure_check(hero, curable[0]).best(play), "danger" if dying else "warn")
    if steps_left(injury):
        step = treatment.next_step(play, hero, injury)
        if treatment.waits_for_the_fight(play, hero, step.kind):
            return Span("Monitor, after the fight", "warn")
        return _care(play, step, "warn" if injury.stable else "danger")
    days = healing.days_of_rest(play, [hero])
    return Span(f"rest ~{plural(days, 'day')}", "warn") if days else Span("a better healer", "danger")


def _care(play: BanePlay, item: OwedCheck, tone: Tone) -> Span:
    if aid.unable(play, item.roller(play)):
        return Span("an able healer", "danger")
    return Span(f"{item.kind.title()} {percent(item.check(play).chance)}: {item.roller(play).name}", tone)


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
        "needed": days_needed(play, injury) or None,
    }


def _project(play: BanePlay, hero: Hero, project: Project) -> dict[str, object]:
    return {
        **project.model_dump(include={"name", "kind", "skill", "progress", "needed", "flaws"}),
        "dc": factors.dc(project),
        "chance": round(float(crafting.check(hero, project).chance), 4),
        "check_minutes": crafting.check_time(play, project),
        "bonus_quality": project.finer,
    }
