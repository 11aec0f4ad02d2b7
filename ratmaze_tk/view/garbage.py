"""Keeps garbage collection on the window's thread.

Freeing a font, a picture or a variable calls Tk. Python collects on whichever thread happens to be
running, and a helper thread that calls Tk while the window waits for it would hang them both.
"""

import gc

_NEW_OBJECTS = 2000
_COLLECTIONS = 10  # of one generation, before the next is looked at too


def take_over() -> None:
    gc.disable()


def collect_if_due() -> None:
    young, middle, old = gc.get_count()
    if young > _NEW_OBJECTS:
        gc.collect(2 if old > _COLLECTIONS else 1 if middle > _COLLECTIONS else 0)
