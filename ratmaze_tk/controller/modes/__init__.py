"""One class for each thing that the board can be doing. A mode owns its input and its jobs."""
