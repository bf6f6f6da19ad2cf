"""Drills and the course: making them, answering them, their ratings and their schedule."""
