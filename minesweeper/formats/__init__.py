"""All that comes from outside: files, pastes, replays and screenshots. `load` is the door."""
