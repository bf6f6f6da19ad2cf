"""The key table and the player's other preferences."""
