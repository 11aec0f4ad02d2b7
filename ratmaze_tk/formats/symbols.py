"""What symbols mean by custom. Letters count in either case, and a table's cells may be words."""


def _spellings(letters: str, words: str = "") -> frozenset[str]:
    cased = f"{words} {words.upper()} {words.title()}"
    return frozenset([*letters, *letters.lower(), *cased.split()])


WALLS = _spellings("#%*X■█▓▇▉◼⬛🧱墙", "wall 墙壁 障碍")
STARTS = _spellings("SAPR☺☻♀🐭🐁🐀鼠起入", "start rat 起点 入口 老鼠")
GOALS = _spellings("GEBFT∏Π🧀粮终出", "goal end exit finish 终点 出口 粮仓")
MARKS = STARTS | GOALS
KNOWN = WALLS | MARKS | _spellings("路", "road path open true false 通路 通道")
SPARE_MARKS = _spellings("$*@&!★☆◎●○▲△OXDM")
"""One of these, if it occurs once, is the end that has no usual mark."""
ARROWS = frozenset("v><^↓→←↑")
"""They lie on roads, where a route has been drawn."""
