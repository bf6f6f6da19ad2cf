"""The player's folder: where it is, its settings file, its locks, and writing to it safely."""
