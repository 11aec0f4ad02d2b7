"""Rat Maze: a maze game and workbench."""
