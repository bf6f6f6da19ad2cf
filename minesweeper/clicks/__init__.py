"""The fewest clicks that clear a board, for one who knows where the mines are."""
