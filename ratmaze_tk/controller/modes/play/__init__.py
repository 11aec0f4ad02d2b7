"""The modes in which the player steers the rat, and their helpers."""
