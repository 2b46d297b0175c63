"""The campaign file's format."""

APPLICATION_ID = 0x4146544D
FORMAT = 1

TABLES = (
    # `cursor` is the last step in force. The steps past it are undone, and wait for redo.
    """CREATE TABLE campaign (
        name TEXT NOT NULL, system TEXT NOT NULL, cursor INTEGER NOT NULL, record TEXT NOT NULL)""",
    """CREATE TABLE characters (
        id INTEGER PRIMARY KEY, record TEXT NOT NULL)""",
    # Repeats a little of each record, so that the dead can be found without loading them.
    """CREATE TABLE roll_call (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL, first_key TEXT NOT NULL,
        npc INTEGER NOT NULL, status TEXT NOT NULL, on_table INTEGER NOT NULL)""",
    "CREATE INDEX by_key ON roll_call (key)",
    "CREATE INDEX by_first_key ON roll_call (first_key)",
    "CREATE INDEX on_table ON roll_call (id) WHERE on_table",
    # `at` is real time, in seconds since 1970.
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, at REAL NOT NULL, evening INTEGER NOT NULL, summary TEXT NOT NULL,
        changes BLOB NOT NULL)""",
    """CREATE TABLE events (
        step INTEGER NOT NULL, n INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, tone TEXT NOT NULL,
        who INTEGER, minute INTEGER NOT NULL, round INTEGER NOT NULL, entry INTEGER, secret INTEGER NOT NULL,
        facts TEXT NOT NULL, PRIMARY KEY (step, n)) WITHOUT ROWID""",
    "CREATE INDEX chronicles ON events (who) WHERE entry IS NOT NULL",
    "CREATE INDEX entries ON events (entry) WHERE entry IS NOT NULL",
)
