"""A game in progress, for both front ends: its session and rules, dealing, hints and power-ups."""
