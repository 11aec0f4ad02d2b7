"""A solution for people to read. Each part is printed as soon as it is known."""

from collections.abc import Iterator

from ratmaze_tk.cli import streams
from ratmaze_tk.cli.solution import Solution
from ratmaze_tk.counting import RouteCount
from ratmaze_tk.counting.big_numbers import digits, scientific
from ratmaze_tk.formats.route_text import as_coordinates, drawn
from ratmaze_tk.i18n import Phrase, Plural
from ratmaze_tk.model.route import Route
from ratmaze_tk.search import Algorithm, run


def heading(name: str, *, first: bool) -> None:
    streams.write(f"== {name} ==\n" if first else f"\n== {name} ==\n", flush=True)


def report(solution: Solution) -> None:
    for number, sentence in enumerate(solution.trace() or (), 1):
        streams.write(f"{number}. {sentence}\n")
    for line in _lines(solution):
        streams.write(f"{line}\n", flush=True)


def _lines(solution: Solution) -> Iterator[Phrase | str]:
    if solution.algorithm:
        yield from _search(solution, solution.algorithm)
    else:
        yield drawn(solution.maze, solution.shortest)
    if solution.shortest is None:
        yield Phrase("There is no route from the start to the granary.")
        return
    yield from _shortest(solution, solution.shortest)
    for number, route in enumerate(solution.listed() or (), 1):
        yield Plural(
            "Route {number}, {n} step: {cells}",
            "Route {number}, {n} steps: {cells}",
            route.steps,
            number=number,
            cells=as_coordinates(route),
        )
    if count := solution.count_all():  # last, since it alone may take long
        yield _total(count)
        if count.note:
            yield count.note


def _search(solution: Solution, algorithm: Algorithm) -> Iterator[Phrase | str]:
    score, outcome = run(solution.maze, algorithm)
    yield drawn(solution.maze, outcome.route)
    yield Phrase("{algorithm}: {outcome}", algorithm=algorithm.label, outcome=outcome.sentence)
    yield Phrase(
        "Cells visited: {visited}. Peak frontier: {peak}.",
        visited=score.visited,
        peak=score.peak_frontier,
    )


def _shortest(solution: Solution, route: Route) -> Iterator[Phrase]:
    yield Plural(
        "The shortest route has {n} step, from (row, column) {start} to {goal}.",
        "The shortest route has {n} steps, from (row, column) {start} to {goal}.",
        route.steps,
        start=solution.maze.start,
        goal=solution.maze.goal,
    )
    if (count := solution.count_shortest()) is None:
        yield Phrase("There was no time to count the routes of that length.")
    else:
        yield Plural(
            "{count} route is that short.",
            "{count} routes are that short.",
            min(count, 2),
            count=digits(count),
        )


def _total(count: RouteCount) -> Phrase:
    if count.count is not None:
        return Plural(
            "There is {count} route in all.",
            "There are {count} routes in all.",
            min(count.count, 2),
            count=digits(count.count),
        )
    if figures := inexact_figures(count):
        if "estimate" in figures:
            return Phrase(
                "There are about {estimate} routes: an estimate, between {low} and {high}.",
                **figures,
            )
        return Phrase("The routes are too many to count: there are at least {at_least}.", **figures)
    return Phrase("The routes could not be counted.")


def inexact_figures(count: RouteCount) -> dict[str, str]:
    """Whichever are known, to two figures. Bounds are rounded outwards, so they stay true."""
    known = {
        "estimate": count.estimate and scientific(count.estimate),
        "low": count.low is not None and scientific(count.low, "down"),
        "high": count.high and scientific(count.high, "up"),
        "at_least": count.at_least and scientific(count.at_least, "down"),
    }
    return {name: figure for name, figure in known.items() if figure}
