"""The start menu and the screens that it leads to."""
