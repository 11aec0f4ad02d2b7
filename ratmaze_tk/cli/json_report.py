"""A solution for programs to read: one line of ASCII. Long lists go out as they are made."""

import json
from collections.abc import Iterator
from itertools import islice

from ratmaze_tk.cli import streams
from ratmaze_tk.cli.solution import Solution
from ratmaze_tk.cli.text_report import inexact_figures
from ratmaze_tk.counting.big_numbers import digits
from ratmaze_tk.model.route import Route
from ratmaze_tk.search import Algorithm, run

Fields = dict[str, object]

_CELLS_AT_ONCE = 10_000


def failure(name: str, problem: str) -> None:
    _write_line({"file": name, "error": problem})


def report(solution: Solution) -> None:
    maze = solution.maze
    fields: Fields = {
        "file": solution.name,
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start,
        "goal": maze.goal,
        "notes": [str(note) for note in solution.notes],
        "shortest": _shortest(solution),
    }
    if solution.algorithm:
        fields["search"] = _search(solution, solution.algorithm)
    if routes := _routes(solution):
        fields["routes"] = routes
    _write_line(fields)


def _shortest(solution: Solution) -> Fields | None:
    if solution.shortest is None:
        return None
    fields: Fields = {"steps": solution.shortest.steps, "path": solution.shortest}
    if count := solution.count_shortest():
        fields["count"] = digits(count)
    return fields


def _search(solution: Solution, algorithm: Algorithm) -> Fields:
    score, outcome = run(solution.maze, algorithm)
    fields: Fields = {
        "algorithm": algorithm.name,
        "visited": score.visited,
        "peak_frontier": score.peak_frontier,
        "steps": score.steps,
        "path": outcome.route,
        "outcome": str(outcome.sentence),
    }
    if trace := solution.trace():
        fields["trace"] = trace
    return fields


def _routes(solution: Solution) -> Fields:
    fields: Fields = {}
    if count := solution.count_all():
        fields["exact"] = count.exact
        if count.count is not None:
            fields["count"] = digits(count.count)
        else:
            fields |= inexact_figures(count)
            if count.note:
                fields["note"] = str(count.note)
    if listed := solution.listed():
        fields["list"] = listed
    return fields


def _write_line(fields: Fields) -> None:
    for piece in _encoded(fields):
        streams.write(piece)
    streams.write("\n", flush=True)


def _encoded(value: object) -> Iterator[str]:
    """What json.dumps would give, in pieces, for values that may hold routes and iterators."""
    if isinstance(value, dict):
        for number, (name, member) in enumerate(value.items()):
            yield f'{", " if number else "{"}"{name}": '
            yield from _encoded(member)
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        for number, member in enumerate(value):
            yield ", " if number else ""
            yield from _encoded(member)
        yield "]"
    elif isinstance(value, Route):
        cells, before = iter(value), "["
        while some := list(islice(cells, _CELLS_AT_ONCE)):
            yield before + json.dumps(some)[1:-1]
            before = ", "
        yield "]"
    else:
        yield json.dumps(value)
