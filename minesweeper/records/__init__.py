"""The record of a game, and all that is read from it."""
