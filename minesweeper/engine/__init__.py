"""The rules of the game. Pure: no clock, no randomness, no files and no terminal."""
