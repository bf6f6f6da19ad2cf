"""Games as files: our own records, and the replays of other programs."""
