"""Random boards, and boards that need no guess. See docs/methods.md."""
