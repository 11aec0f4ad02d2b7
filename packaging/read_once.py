"""Runs first in the frozen program, to make it start sooner.

PyInstaller opens the .exe anew for each of some 250 modules, which is half the time that the
imports take. This hands its reader a copy in memory.
"""

import io

import pyimod01_archive

_contents = {}


def _open_from_memory(path, _mode):
    if path not in _contents:
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib is one of those modules)
            _contents[path] = file.read()
    return io.BytesIO(_contents[path])


pyimod01_archive.open = _open_from_memory
