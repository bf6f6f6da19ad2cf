"""The text forms of boards and positions, read into and written from plain values."""
