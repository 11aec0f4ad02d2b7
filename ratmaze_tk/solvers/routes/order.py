"""Step 3: choose the order in which to sweep the junctions."""

from ratmaze_tk.solvers.routes.pieces import Piece


def first_order(piece: Piece) -> list[int]:
    beam = [(0.0, 0, frozenset([piece.exit]), (piece.exit,))]
    for _ in range(len(piece.graph) - 1):
        found = {}
        for cost, cut, swept, order in beam:
            for v in {v for u in swept for v in piece.graph[u]} - swept:
                new = cut + sum(-1 if u in swept else 1 for u in piece.graph[v])
                found[swept | {v}] = (cost + 3.0**new, new, swept | {v}, (*order, v))
        beam = sorted(found.values(), key=lambda entry: (entry[1], entry[0]))[:20]
    return list(beam[0][3])
