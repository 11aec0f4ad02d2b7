"""Every export reads back as the same maze, and says what other programs expect."""

import csv
import io
from xml.etree import ElementTree

import pytest
from hypothesis import given
from PIL import Image

from ratmaze_tk.formats import EXPORTS, encode, export_for, parse
from ratmaze_tk.formats.route_text import as_coordinates, as_moves, as_triples, drawn
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.route import Route
from ratmaze_tk.solvers.shortest import shortest_route
from tests.boards import board, mazes, scattered
from tests.formats.spelling import RINGED, text

NAMES = [export.name for export in EXPORTS]
BEND = board("S.#/#.G")
ROUTE = Route((0, 0), "RDR")


@pytest.mark.parametrize("name", NAMES)
@given(maze=mazes(9))
def test_round_trip(name, maze):
    assert parse(encode(maze, name, shortest_route(maze))).maze == maze


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", [(2, 1), (7, 1), (20, 20), (60, 5), (3, 700), (4096, 2)])
def test_round_trip_of_odd_shapes(name, size):
    maze = scattered(*size, 0.1, seed=1)
    assert parse(encode(maze, name, shortest_route(maze))).maze == maze


def test_a_textbook_maze_is_bare_digits():
    assert encode(RINGED, "txt").decode() == text(RINGED, "10", " ")
    table = list(csv.reader(io.StringIO(encode(RINGED, "csv").decode())))
    assert table[1] == list("100010001")


def test_the_c_array():
    lines = encode(BEND, "c").decode().splitlines()
    assert lines[1:] == [
        "int maze[2][3] = {",
        "    {0,0,1},",
        "    {1,0,0},",
        "};",
        "int start[2] = {0, 0};",
        "int goal[2] = {1, 2};",
    ]


@pytest.mark.parametrize("cols", [3, 100])
def test_in_grey_the_route_and_the_ends_stand_out_from_wall_and_road(cols):
    maze = board("/".join(row.ljust(cols, ".") for row in ("S.#", "#.G")))

    def shade(route, row, col):
        grey = Image.open(io.BytesIO(encode(maze, "png", route))).convert("L")
        return grey.getpixel(
            (int((col + 0.5) * grey.width / cols) + 2, grey.height * (1 + 2 * row) // 4)
        )

    wall, road = shade(None, 0, 2), shade(None, 0, 1)
    for marked in shade(ROUTE, 0, 1), shade(None, 0, 0), shade(None, 1, 2):
        assert min(abs(marked - wall), abs(marked - road)) > 40


def test_the_svg_is_xml_and_holds_the_route_only_if_asked():
    def paths(route):
        root = ElementTree.fromstring(encode(BEND, "svg", route))
        return {path.get("d") for path in root.iter("{http://www.w3.org/2000/svg}path")}

    assert paths(ROUTE) - paths(None) == {"M0.5 0.5h1v1h1"}


def test_the_suffix_chooses_the_export():
    assert export_for("我的 迷宫.v2.PNG").name == "png"
    with pytest.raises(MazeError, match=r"must end in one of \.maze, \.txt"):
        export_for("maze.docx")


def test_route_texts():
    assert as_coordinates(ROUTE) == "(0, 0) -> (0, 1) -> (1, 1) -> (1, 2)"
    assert as_moves(ROUTE) == "RDR"
    assert as_triples(ROUTE) == "(0, 0, 1), (0, 1, 2), (1, 1, 1), (1, 2, 0)"
    assert drawn(BEND, ROUTE) == "Sv#\n#>G"


@given(mazes(9))
def test_a_printed_solution_reads_back(maze):
    assert parse(drawn(maze, shortest_route(maze)).encode()).maze == maze
