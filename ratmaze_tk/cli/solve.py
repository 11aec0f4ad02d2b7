"""`ratmaze solve`: one result a file, and a bad file does not stop the rest."""

import argparse
import sys
from collections.abc import Iterator

from ratmaze_tk.cli import operands, streams
from ratmaze_tk.cli.arguments import new_parser, seconds, whole_number
from ratmaze_tk.cli.solution import Solution, inexact_figures, print_json, print_json_error
from ratmaze_tk.cli.streams import ExitCode
from ratmaze_tk.counting import Order, RouteCount
from ratmaze_tk.counting.big_numbers import digits
from ratmaze_tk.formats.route_text import as_coordinates, drawn
from ratmaze_tk.i18n import Phrase, Plural, printable, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.route import Route
from ratmaze_tk.search import ALGORITHMS, Algorithm, run


def main(arguments: list[str]) -> int:
    parser = _parser()
    parse = parser.parse_args if "--" in arguments else parser.parse_intermixed_args  # loses "--"
    options = parse(arguments)
    if options.trace and not options.algorithm:
        options.algorithm = "bfs"
    names = operands.expanded(options.files)
    worst = ExitCode.DONE
    for number, name in enumerate(names):
        if len(names) > 1 and not options.json:
            gap = "\n" if number else ""
            streams.write(f"{gap}== {printable(name)} ==\n", flush=True)
        worst = max(worst, _solve(name, options))
    return worst


def _solve(name: str, options: argparse.Namespace) -> ExitCode:
    try:
        solution = Solution(name, operands.read(name, options), options)
    except (MazeError, MemoryError) as error:
        problem = streams.explained(error)
        streams.tell(f"{name}: {problem}")
        if options.json:
            print_json_error(name, problem)
        return ExitCode.BAD_INPUT
    (print_json if options.json else _print_text)(solution)
    return ExitCode.DONE if solution.shortest else ExitCode.NO_ROUTE


def _how_many(text: str) -> int:
    return sys.maxsize if text == "all" else min(whole_number(text), sys.maxsize)


def _parser() -> argparse.ArgumentParser:
    listed = (f"  {name:<15}{algorithm.label}" for name, algorithm in ALGORITHMS.items())
    codes = tr("Exit code: 0 if solved, 1 if there is no route, 2 on bad input.")
    parser = new_parser(
        "ratmaze solve",
        "FILE [FILE ...]",
        tr("Draw the shortest route with arrows, and count all routes."),
        "\n".join([tr("algorithms:"), *listed, "", codes]),
    )
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help=tr("a maze file, or - for standard input"))
    add("--json", action="store_true", help=tr("print one line of JSON for each file"))
    add("--no-count", action="store_true", help=tr("do not count all routes"))
    add(
        "--time-limit",
        metavar="S",
        type=seconds,
        default=10.0,
        help=tr("seconds for counting (default: 10; 0: no limit)"),
    )
    add("--list", metavar="N|all", type=_how_many, help=tr("print the first N routes, or all"))
    add(
        "--order",
        choices=[order.value for order in Order],
        default=Order.SHORTEST.value,
        help=tr("the order of that list (default: shortest)"),
    )
    add(
        "--algorithm",
        metavar="NAME",
        type=str.lower,
        choices=list(ALGORITHMS),
        help=tr("run one of the algorithms below, and draw its route"),
    )
    add("--trace", action="store_true", help=tr("print each step of that algorithm, or of bfs"))
    operands.add_reading_options(parser)
    return parser


def _print_text(solution: Solution) -> None:
    """Print each part as soon as it is known."""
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
            count,
            count=digits(count),
        )


def _total(count: RouteCount) -> Phrase:
    if count.count is not None:
        return Plural(
            "There is {count} route in all.",
            "There are {count} routes in all.",
            count.count,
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
