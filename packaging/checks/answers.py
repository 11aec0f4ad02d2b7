"""What a maze's answers should be, by networkx."""

from itertools import pairwise

import networkx

MOVES = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
ROUTES_IN_ROOM = {8: "789360053252", 9: "3266598486981642"}  # by its side: OEIS A007764


def room(side):
    rows = ["S" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "G"]
    return "\n".join(rows) + "\n"


def shortest_moves(text):
    cells = networkx.shortest_path(*_graph_and_ends(text))
    return "".join(MOVES[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(cells))


def number_of_routes(text):
    return sum(1 for _ in networkx.all_simple_paths(*_graph_and_ends(text)))


def _graph_and_ends(text):
    rows = text.split()
    graph = networkx.grid_2d_graph(len(rows), len(rows[0]))
    marks = {cell: rows[cell[0]][cell[1]] for cell in graph}
    graph.remove_nodes_from(cell for cell, mark in marks.items() if mark == "#")
    places = {mark: cell for cell, mark in marks.items()}
    return graph, places["S"], places["G"]
