"""What is kept on disk: safe saving, settings, records, unsaved work and built-in mazes."""
