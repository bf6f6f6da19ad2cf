"""Cells, sizes and the strict text forms of a board, as plain values."""
