"""Where the player's files live, and the settings file."""
