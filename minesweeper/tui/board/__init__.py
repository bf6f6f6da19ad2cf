"""A board on screen: its tiles, its frame, its cursor and the page around it."""
