"""The campaign file's format."""

APPLICATION_ID = 0x4146544D
FORMAT = 6

EVENTS = (
    """CREATE TABLE events (
        step INTEGER NOT NULL, n INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, tone TEXT NOT NULL,
        who INTEGER, minute INTEGER NOT NULL, round INTEGER NOT NULL, entry INTEGER, secret INTEGER NOT NULL,
        facts TEXT NOT NULL, PRIMARY KEY (step, n)) WITHOUT ROWID""",
    "CREATE INDEX chronicles ON events (who) WHERE entry IS NOT NULL",
    "CREATE INDEX entries ON events (entry) WHERE entry IS NOT NULL",
)
# Repeats a little of each record, so that the dead can be found without loading them.
ROLL_CALL = (
    """CREATE TABLE roll_call (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL, first_key TEXT NOT NULL,
        npc INTEGER NOT NULL, status TEXT NOT NULL, on_table INTEGER NOT NULL)""",
    "CREATE INDEX by_key ON roll_call (key)",
    "CREATE INDEX by_first_key ON roll_call (first_key)",
    "CREATE INDEX on_table ON roll_call (id) WHERE on_table",
)
STATE = (
    # One row: see `header.Header`.
    """CREATE TABLE campaign (
        name TEXT NOT NULL, system TEXT NOT NULL, head INTEGER NOT NULL, fix INTEGER NOT NULL, redo INTEGER NOT NULL,
        last_owed INTEGER NOT NULL, evening INTEGER NOT NULL, played_at REAL NOT NULL, checksum INTEGER NOT NULL)""",
    # The campaign's own record, with the id 0, and each character's.
    "CREATE TABLE records (id INTEGER PRIMARY KEY, record TEXT NOT NULL, checksum INTEGER NOT NULL)",
)
# See `history.Step`, `Fix` and `Place`. Rows of `steps`, `fixes` and `undos` are only ever added.
HISTORY = (
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, number INTEGER NOT NULL, at REAL NOT NULL,
        evening INTEGER NOT NULL, author TEXT NOT NULL, summary TEXT NOT NULL, line TEXT NOT NULL, dice TEXT NOT NULL,
        changes BLOB NOT NULL, seal INTEGER NOT NULL)""",
    # The steps in force: the head, and all that it descends from.
    "CREATE TABLE present (step INTEGER PRIMARY KEY)",
    """CREATE TABLE fixes (
        id INTEGER PRIMARY KEY, step INTEGER NOT NULL, back_to INTEGER NOT NULL, earlier INTEGER NOT NULL,
        summary TEXT NOT NULL, waiting TEXT NOT NULL, checksum INTEGER NOT NULL)""",
    # Each place that an undo left, for redo to go back to.
    "CREATE TABLE undos (id INTEGER PRIMARY KEY, head INTEGER NOT NULL, fix INTEGER NOT NULL, redo INTEGER NOT NULL)",
    # Each step with no child that has ever been left. The highest `serial` was left last.
    "CREATE TABLE branches (step INTEGER PRIMARY KEY, serial INTEGER NOT NULL, left_at REAL NOT NULL)",
)
TABLES = (*STATE, *ROLL_CALL, *HISTORY, *EVENTS)

# See `levels.py`. The index holds all that a lifeline is thinned by.
IS_LEVEL = "kind IN ('level', 'level-rise', 'level-decline', 'level-turn')"
ADDED_IN_FORMAT_3 = (
    f"CREATE INDEX levels ON events (who, step, secret, kind, text) WHERE {IS_LEVEL}",
    "CREATE INDEX struck ON events (entry) WHERE kind = 'struck'",
)


def layout(format: int) -> tuple[str, ...]:
    return (*TABLES, *ADDED_IN_FORMAT_3) if format >= 3 else TABLES
