"""The rule set that plays a game from one TOML file. docs/writing-a-game.md describes the format."""
