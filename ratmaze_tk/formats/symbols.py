"""What symbols mean by custom. Letters count in either case."""


def _either_case(symbols: str) -> frozenset[str]:
    return frozenset(symbols + symbols.lower())


WALLS = _either_case("#%*X■█▓▇▉◼⬛🧱墙")
STARTS = _either_case("SAPR☺☻♀🐭🐁🐀鼠起入")
GOALS = _either_case("GEBFT∏Π🧀粮终出")
MARKS = STARTS | GOALS
ARROWS = frozenset("v><^↓→←↑")
"""They lie on roads, where a route has been drawn."""
