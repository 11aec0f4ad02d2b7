"""`ratmaze solve`: one result a file, and a bad file does not stop the rest."""

import argparse
import sys

from ratmaze_tk.cli import files, json_report, streams, text_report
from ratmaze_tk.cli.arguments import new_parser, seconds, whole_number
from ratmaze_tk.cli.solution import Solution
from ratmaze_tk.cli.streams import Exit
from ratmaze_tk.counting.listing import Order
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.search import ALGORITHMS


def main(arguments: list[str]) -> int:
    parser = _parser()
    parse = parser.parse_args if "--" in arguments else parser.parse_intermixed_args  # loses "--"
    options = parse(arguments)
    if options.trace and not options.algorithm:
        options.algorithm = "bfs"
    names = files.expanded(options.files)
    worst = Exit.DONE
    for number, name in enumerate(names):
        if len(names) > 1 and not options.json:
            text_report.heading(name, first=number == 0)
        worst = max(worst, _solve(name, options))
    return worst


def _solve(name: str, options: argparse.Namespace) -> Exit:
    try:
        solution = Solution(name, files.read(name, options), options)
    except (MazeError, MemoryError) as error:
        problem = streams.explained(error)
        streams.tell(f"{name}: {problem}")
        if options.json:
            json_report.failure(name, problem)
        return Exit.BAD_INPUT
    (json_report if options.json else text_report).report(solution)
    return Exit.DONE if solution.shortest else Exit.NO_ROUTE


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
    files.add_reading_options(parser)
    return parser
