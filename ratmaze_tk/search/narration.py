"""A search in words, by a course's conventions: the sentences of Watch and of `--trace`."""

from collections.abc import Hashable, Iterator
from typing import Any, cast

from ratmaze_tk.i18n import Phrase, Plural
from ratmaze_tk.model.conventions import Conventions
from ratmaze_tk.model.maze import Cell
from ratmaze_tk.model.rules import State
from ratmaze_tk.search.algorithms import Algorithm
from ratmaze_tk.search.events import Outcome, Step
from ratmaze_tk.search.graph import MazeGraph


def trace(
    graph: MazeGraph[Any], algorithm: Algorithm, conventions: Conventions
) -> Iterator[Phrase]:
    """A sentence for each step of a search, and one for its outcome."""
    for event in algorithm.steps(graph):
        if isinstance(event, Outcome):
            yield describe_outcome(event.on_cells(graph), conventions)
        else:
            yield describe_step(event, conventions)


def describe_node(node: Hashable, conventions: Conventions) -> str:
    """A cell's coordinates. A state adds, as a file spells them, its keys, crumbs left and cat.

    So `(2, 3 | ab *2 @4,5)` is the rat at (2, 3) with keys a and b, two crumbs, and the cat.
    """
    if not isinstance(node, State):
        return str(conventions.shown(cast(Cell, node)))
    keys = "".join(sorted(key.value for key in node.keys))
    crumbs = f"*{len(node.crumbs)}" if node.crumbs else ""
    cat = "@{},{}".format(*conventions.shown(node.cat)) if node.cat else ""
    row, col = conventions.shown(node.rat)
    rest = " ".join(filter(None, (keys, crumbs, cat)))
    return f"({row}, {col} | {rest})" if rest else f"({row}, {col})"


def describe_step(step: Step[Any], conventions: Conventions) -> Phrase:
    at = None if step.at is None else describe_node(step.at, conventions)
    cell = describe_node(step.node, conventions)
    return Phrase(step.template.text, cell=cell, at=at, number=step.number)


def describe_entry(put: Step[Any], conventions: Conventions) -> Phrase:
    """How the frontier lists the node that a step put there."""
    return Phrase(put.entry.text, cell=describe_node(put.node, conventions), number=put.number)


def describe_outcome(outcome: Outcome[Cell], conventions: Conventions) -> Phrase:
    """How a search ended, with its route's length and, where there is mud, its cost."""
    sentence = conventions.reworded(outcome.sentence)
    if outcome.path and conventions.length_in_cells:
        cells = len(outcome.path)
        sentence = Plural("Found a route of {n:,} cell.", "Found a route of {n:,} cells.", cells)
    if outcome.cost is not None:
        return Phrase("{found} It costs {cost:,}.", found=sentence, cost=outcome.cost)
    return sentence
