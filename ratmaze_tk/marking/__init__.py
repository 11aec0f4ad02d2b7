"""Checking answers, running programs and marking a class. docs/marking.md is the manual.

`printout`, `spellings` and `drawn_route` read what a program printed. `judge` finds its `faults`,
and `causes` names the likely mistake. `toolchain` builds a program, and
`process_tree` and `execution` run it within limits. `pack_mazes` and `packs` set the tests,
`counterexample` finds a small failing maze, `marker` marks a class, and `feedback` reports on it.
"""
