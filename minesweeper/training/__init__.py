"""Drills, and the course that is made of them."""
