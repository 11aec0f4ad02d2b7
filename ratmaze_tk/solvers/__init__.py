"""Finding routes: the shortest, all of them, and the textbook searches step by step."""
