"""Live games between friends: the host's room, a guest of it, and the two modes."""
