"""The course and the trainer."""
