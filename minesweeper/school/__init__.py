"""What a player trains next, for both front ends: the trainer, Today, lessons and their words."""
