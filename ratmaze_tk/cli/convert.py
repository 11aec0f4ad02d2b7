"""`ratmaze convert`: write a maze in another format."""

import argparse

from ratmaze_tk import formats
from ratmaze_tk.cli import operands, streams
from ratmaze_tk.cli.arguments import new_parser
from ratmaze_tk.cli.streams import ExitCode
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.search.shortest import shortest_route


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    export = formats.export_for(".maze" if options.output == operands.STANDARD else options.output)
    if options.route and not export.shows_route:
        raise MazeError(Phrase("--route needs a picture: a name that ends in .png or .svg."))
    try:
        maze = operands.read(options.input, options).maze
    except MazeError as error:
        streams.tell(f"{options.input}: {error}")
        return ExitCode.BAD_INPUT
    route = shortest_route(maze) if options.route else None
    operands.write(options.output, formats.encode(maze, export.name, route))
    if options.route and route is None:
        streams.tell(tr("There is no route, so the picture shows the maze alone."))
        return ExitCode.NO_ROUTE
    return ExitCode.DONE


def _parser() -> argparse.ArgumentParser:
    listed = (f"  {export.suffix:<7}{export.label}" for export in formats.EXPORTS)
    parser = new_parser(
        "ratmaze convert",
        "IN OUT",
        tr("Read a maze in any format, and write it in the format that OUT's suffix names."),
        "\n".join([tr("suffixes:"), *listed]),
    )
    add = parser.add_argument
    add("input", metavar="IN", help=tr("a maze file, or - for standard input"))
    add("output", metavar="OUT", help=tr("the file to write, or - for standard output"))
    add("--route", action="store_true", help=tr("draw the shortest route on a picture"))
    operands.add_reading_options(parser)
    return parser
