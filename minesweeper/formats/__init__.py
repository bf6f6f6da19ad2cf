"""Files from the player's disk and from other programs. See docs/formats.md."""
