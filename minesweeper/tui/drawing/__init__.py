"""Frames of styled text, and the themes and small pieces that they are made of."""
