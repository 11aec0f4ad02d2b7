"""`ratmaze generate`: make a random maze."""

import argparse

from ratmaze_tk import formats
from ratmaze_tk.cli import operands, streams
from ratmaze_tk.cli.arguments import new_parser, whole_number
from ratmaze_tk.generators import STYLES, Recipe, build, fresh_seed, parse_size
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.errors import MazeError


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    recipe = _recipe(options)
    operands.write(options.output, formats.encode(build(recipe), _format_of(options.output)))
    streams.tell(tr("Maze code: {code}", code=recipe.code))
    return streams.ExitCode.DONE


def _parser() -> argparse.ArgumentParser:
    listed = (f"  {name:<13}{style.summary}" for name, style in STYLES.items())
    parser = new_parser(
        "ratmaze generate",
        "",
        tr("Make a random maze. Its code, shown on standard error, makes the same maze again."),
        "\n".join([tr("styles:"), *listed]),
    )
    add = parser.add_argument
    add("--size", metavar="ROWSxCOLS", help=tr("rows and columns (default: 20x20)"))
    add("--seed", metavar="N", type=whole_number, help=tr("the seed (default: a new one)"))
    add("--style", metavar="NAME", help=tr("one of the styles below (default: classic)"))
    add("--loops", metavar="PERCENT", type=whole_number, help=tr("the share of dead ends to open"))
    add("--code", help=tr("all four of these in one, such as prim-41x41-7"))
    add(
        "-o",
        "--output",
        metavar="FILE",
        default=operands.STANDARD,
        help=tr("a .maze, or any suffix that convert knows (default: standard output)"),
    )
    return parser


def _recipe(options: argparse.Namespace) -> Recipe:
    size, seed, style, loops = options.size, options.seed, options.style, options.loops
    if options.code is None:
        rows, cols = parse_size("20x20" if size is None else size)
        seed = fresh_seed() if seed is None else seed
        return Recipe("classic" if style is None else style.lower(), rows, cols, seed, loops)
    if {size, seed, style, loops} != {None}:
        raise MazeError(Phrase("--code cannot be used with --size, --seed, --style or --loops."))
    return Recipe.from_code(options.code)


def _format_of(name: str) -> str:
    """The format that the suffix names, and .maze for any other name."""
    try:
        return formats.export_for(name).name
    except MazeError:
        return "maze"
