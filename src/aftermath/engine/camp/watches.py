"""Watches: who keeps which turn tonight, at each place."""

from collections.abc import Iterable, Sequence

from aftermath.engine.characters import aid
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.sleep import NIGHT, Sleep, Stretch
from aftermath.engine.text import listed
from aftermath.engine.triggers import WAKES

Turns = tuple[Stretch, ...]


def follow(play: Play, character: Character) -> None:
    """A newcomer to the standing watch takes the last turn. One who becomes unable keeps no more of tonight's."""
    rota = play.campaign.rota
    if "watch" in character.camp and character.id not in rota:
        rota.append(character.id)
    elif "watch" not in character.camp and character.id in rota:
        rota.remove(character.id)
        relieve(play, character, f"{character.name} stands down")
    if character.sleep and character.sleep.watch and (why := aid.unable(play, character)):
        relieve(play, character, why)


def relieve(play: Play, watcher: Character, why: str) -> None:
    """Their turns go unkept, and the others' stay as they were."""
    sleep, now = watcher.sleep, play.clock.now
    if sleep and any(end > now for _, end in sleep.watch):
        watcher.sleep = sleep.model_copy(update={"watch": sleep.watch_until(now)})
        play.say(f"{why}, so nobody keeps that watch", watcher, "warn")


def standing(play: Play) -> dict[str, list[int]]:
    """Each place's standing watch for the nights to come. It keeps anyone who will come to by themselves."""
    rota = filter(None, map(play.cast.loaded.get, play.campaign.rota))
    return _by_place(each for each in rota if not aid.unable(play, each) or _comes_to(each))


def _comes_to(character: Character) -> bool:
    ends = [tag.timed or tag.rounds or tag.anchor for tag in character.tags if tag.disables]
    return character.in_play and bool(ends) and all(ends)


def deal(play: Play, named: Sequence[int], sleepers: list[Character]) -> None:
    """Share the night among the watchers who are lying down, at each place where no watch is running yet.

    Those `named` take the place of the standing watch there. The others share the turn of anyone who is unable.
    """
    ids, rota = {each.id for each in sleepers}, play.campaign.rota
    own = _by_place(play[id] for id in named if not aid.unable(play, play[id]))
    for place, watchers in (standing(play) | own).items():
        watch = [id for id in watchers if id in ids and not aid.unable(play, play[id])]
        if not watch or any((sleep := play[id].sleep) and sleep.watch for id in watchers):
            continue
        night, is_standing = play[watch[0]].sleep, place not in own
        for id, turns in _turns(play, watch, night.began, night.ends - night.began, is_standing).items():
            play[id].sleep = play[id].sleep.model_copy(update={"watch": turns})
        if is_standing:
            rota.remove(watch[0])
            rota.append(watch[0])


def take_back(play: Play, sleepers: list[Character]) -> None:
    """They lie down afresh in a night whose standing watch was dealt, so it must not move on a second time."""
    places = {each.place for each in sleepers if each.sleep and each.sleep.watch and each.sleep.ends > play.clock.now}
    for place, watchers in standing(play).items():
        if place in places and set(watchers) <= {each.id for each in sleepers}:
            play.campaign.rota.remove(watchers[-1])
            play.campaign.rota.insert(0, watchers[-1])


def _turns(play: Play, watch: list[int], start: int, minutes: int, is_standing: bool) -> dict[int, Turns]:
    if play.rules.watches_whole_nights:
        return dict.fromkeys(watch[:1] if is_standing else watch, ((start, start + minutes),))
    turns: dict[int, Turns] = {}
    for turn, id in enumerate(watch):
        stretch = start + minutes * turn // len(watch), start + minutes * (turn + 1) // len(watch)
        turns[id] = (*turns.get(id, ()), stretch)
    return turns


def sleepless(play: Play, watch: list[int], minutes: int = NIGHT, is_standing: bool = True) -> list[int]:
    """Those whom one night of this watch leaves without a full sleep."""
    turns = _turns(play, watch, 0, minutes, is_standing)
    return [id for id in turns if play.rules.is_lost_to_watch(Sleep(began=0, ends=minutes, since=0, watch=turns[id]))]


def tell_of_changes(play: Play, before: dict[str, list[int]]) -> None:
    """What each standing watch now costs, if it has lost or gained someone, in a game where sleep heals."""
    for place, watch in standing(play).items() if WAKES in play.game.answers else ():
        if set(watch) == set(before.get(place, ())):
            continue
        losing, where = len(sleepless(play, watch)), f" at {place}" if place else ""
        if not losing:
            play.cautions.append(f"With {len(watch)} watchers{where}, each still sleeps long enough to heal.")
        elif losing < len(watch):
            play.cautions.append(f"Of {len(watch)} watchers{where}, {losing} will lose each night's healing.")
        else:
            names = listed(play[id].name for id in watch)
            play.cautions.append(f"The watch{where} is too small for sleep: {names} will heal on no night.")


def _by_place(watchers: Iterable[Character]) -> dict[str, list[int]]:
    watches: dict[str, list[int]] = {}
    for watcher in watchers:
        watches.setdefault(watcher.place, []).append(watcher.id)
    return watches
