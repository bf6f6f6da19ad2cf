"""The files that a player names: telling their format, and reading other programs' ones."""
