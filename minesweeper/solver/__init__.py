"""What follows from a position: proofs, exact odds and the best guess. See docs/methods.md."""
