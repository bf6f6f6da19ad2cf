"""The real terminal: curses, signals, and keys and clicks from its input."""
