"""Finding a board or a position in text as people save and paste it. Out come plain values."""
