"""The full-screen game: screens turn state into frames, and one terminal draws them."""
