"""The campaigns that are measured."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from aftermath.creation import new_campaign
from aftermath.table import Table

PARTY = ("Oda", "Tamsin", "Hrolf", "Isaude", "Wick")
STEPS_IN_A_FIGHT = 200


def battle(name: str, fighters: int, after_steps: int = 0, branches: int = 0) -> Path:
    """A fight in which everyone is Wounded, so that the end of a round changes every row."""
    path = new_campaign(name, "steel-age")
    with Table.open(path, Random(1)) as table:
        table.run(["rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1 party-dice=auto"])
        table.run(f"add {each} health=40 toughness=14/14 healing=9 kits=surgeon,healer" for each in PARTY)
        random = Random(2)
        while table.step < after_steps:
            table.run(ordinary_play(random))
            # Slips, spread evenly: a few steps that are undone, and then left for other play.
            while len(table.file.history.branches()) < branches * min(1, table.step / after_steps):
                table.run([f"hit {random.choice(PARTY)} 1", "note A slip.", "roll 2d6", "undo 3", "note Again."])
        npcs = f"npc Fighter x{fighters - len(PARTY)} health=400/999 toughness=8"
        table.run(["set party health=400/999 fatigue=0", npcs, "fight"])
        # No two are alike, or they would share a row.
        table.run(f'set "Fighter {number}" health={400 - number}' for number in range(1, fighters - len(PARTY) + 1))
    return path


def battle_from_a_file(name: str, fighters: int) -> Path:
    """The same fight in `srd-5`."""
    path = new_campaign(name, "srd-5")
    with Table.open(path, Random(1)) as table:
        table.run(f"add {each} health=400/999 ac=15 hit-dice=5d8" for each in PARTY)
        table.run([f"npc Fighter x{fighters - len(PARTY)} health=400/999 ac=12 resist=fire", "fight"])
        table.run(f'set "Fighter {number}" health={400 - number}' for number in range(1, fighters - len(PARTY) + 1))
    return path


def add_own_fields(path: Path) -> None:
    """Twenty on everyone: a column, their attacks, and plain numbers."""
    names = [f"stat{number}" for number in range(18)]
    with Table.open(path) as table:
        table.run(["field Armor column=yes", "field Attacks", *(f"field {name}" for name in names)])
        table.submit('set all armor=2 attacks="Bite +2, 1d6" ' + " ".join(f"{name}=12" for name in names))


def ordinary_play(random: Random) -> Iterator[str]:
    """One fight of five against four, with a collapse and four deaths, and the nights after it."""
    yield from ("npc Raider x4 health=40 toughness=14", "fight")
    for _ in range(STEPS_IN_A_FIGHT // 20 - 1):
        for _ in range(3):
            hero = random.choice(PARTY)
            yield from (f"hit {hero} {random.randint(1, 9)}", f"hit raider* {random.randint(0, 1)}")
            yield from (f"hit {random.choice(PARTY)} {random.randint(1, 3)}", f"heal {hero} 9", "next")
        yield from (f'tag {hero} "Shield raised" 2r', f"fatigue {hero} +1", "roll 2d6", "heal party 40")
        yield f"note @{hero} Holds the line." if random.random() < 0.1 else "note The rain thickens."
    fallen = random.choice(PARTY)
    yield from (f"set {fallen} health=1 fatigue=0 toughness-mod=9", f'hit {fallen} 2 "a raider\'s axe"')
    yield from (f"stabilize {fallen}", "next", "set npcs health=1", "hit raider* 30", "end")
    yield from (f"care {fallen}", "heal party 30", "wait 2h", "rest", "days 2", "set party toughness=14/14")
