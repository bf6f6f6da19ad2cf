"""The game in progress and all else that the two front ends share."""
