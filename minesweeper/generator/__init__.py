"""Random boards, and boards that need no guess. See docs/solver.md."""
