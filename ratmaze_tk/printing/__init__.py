"""Mazes on paper. docs/command-line.md describes the pages.

`worksheet` lays out pages as lists of marks, which `drawing` defines. `pdf` writes them to a file,
and `raster` paints one for the preview. Both take the outlines of letters from `fonts`.
"""
