"""What the game keeps on disk: the database of games, and the settings file."""
