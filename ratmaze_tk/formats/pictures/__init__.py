"""Pictures, read as cells: colours → a mask of the walls → a lattice → a grid of symbols.

Only this folder needs Pillow, which is slow to import, so it is imported when first used.
"""
