"""Hints, verdicts, reviews and lessons, from what the player can see and never from their flags."""
