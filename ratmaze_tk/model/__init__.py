"""Values and rules. Nothing here reads a clock, a file or a window."""
