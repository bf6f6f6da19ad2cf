"""The study of a player's games: what is weak, and where the time goes."""
