"""Pictures, read as cells: colours → a mask of the walls → a lattice → a grid of symbols.

Pillow is slow to import, so this folder is imported when first used.
"""
