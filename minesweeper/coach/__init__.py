"""Hints, proofs in words and pictures, and what a game's digs, flags and clicks were worth."""
