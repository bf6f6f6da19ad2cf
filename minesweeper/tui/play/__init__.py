"""The screens of a game: being played, replayed, or played by the bot."""
