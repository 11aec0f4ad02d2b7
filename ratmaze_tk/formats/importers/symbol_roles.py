"""The ways in which a grid's symbols might be wall, road, start and granary."""

import re
from dataclasses import dataclass, replace

from ratmaze_tk.formats.importers.known_formats import CLASSIC_ROLES, check_codes
from ratmaze_tk.formats.importers.symbol_grid import (
    ARROWS,
    GOALS,
    SPARE_MARKS,
    STARTS,
    WALLS,
    SymbolGrid,
    quote_symbols,
)
from ratmaze_tk.formats.importers.text_lines import to_ascii_forms
from ratmaze_tk.formats.reading import NATIVE_ROLES, FormatError, Hints, Role
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.shortest import shortest_route

Roles = dict[str, Role]


@dataclass(frozen=True)
class RoleChoices:
    """One set of roles, or two rivals with the customary one first."""

    choices: list[Roles]
    by_custom: bool = False
    """Custom speaks for the first, so the second needs evidence even to be asked about."""
    stray: str | None = None
    """A symbol that nothing explains."""


def symbols_with(roles: Roles, role: Role) -> list[str]:
    return [symbol for symbol in roles if roles[symbol] is role]


def list_role_choices(grid: SymbolGrid, hints: Hints) -> RoleChoices:
    """The roles worth trying, given the user's hints."""
    marks = _marks(grid)
    if hints.walls is not None:
        options = RoleChoices([_assign(grid, marks, _named_walls(grid, marks, hints.walls))])
    elif hints.roles.keys() >= grid.counts.keys():
        options = RoleChoices([_assign(grid, marks, [])])
    else:
        options = _guess_roles(grid, marks, strict=not hints.roles)
    fixed = {symbol: role for symbol, role in hints.roles.items() if symbol in grid.counts}
    if not fixed:
        return options
    agreeing = [roles for roles in options.choices if fixed.items() <= roles.items()]
    return replace(options, choices=agreeing or [roles | fixed for roles in options.choices])


def _assign(grid: SymbolGrid, marks: Roles, walls: list[str]) -> Roles:
    return {s: Role.WALL if s in walls else marks.get(s, Role.ROAD) for s in grid.counts}


def _marks(grid: SymbolGrid) -> Roles:
    """The symbols that stand for the ends."""
    counts = grid.counts
    if grid.known:
        return {s: role for s, role in grid.known.items() if role in (Role.START, Role.GOAL)}
    scarce = [s for s in counts if counts[s] <= max(3, len(grid.cells) // 5)]
    marks = {s: Role.START if s in STARTS else Role.GOAL for s in scarce if s in STARTS | GOALS}
    if not marks and _has_classic_marks(grid):
        return {"2": Role.START, "3": Role.GOAL}
    if counts.get("@") == 1 and Role.START not in marks.values():
        marks["@"] = Role.START
    has_lone_dot = counts.get(".") == 1 and ("%" in counts or Role.GOAL not in marks.values())
    if " " in counts and (has_lone_dot or counts.keys() >= set("%P.")):  # Pacman's food
        marks = {s: role for s, role in marks.items() if role is Role.START}  # a G is a ghost
        marks["."] = Role.GOAL
    return marks | _lone_marks(grid, marks)


def _lone_marks(grid: SymbolGrid, marks: Roles) -> Roles:
    """Symbols that occur once, beside a wall and a road, stand for the ends that are missing."""
    missing = [end for end in (Role.START, Role.GOAL) if end not in marks.values()]
    others = [symbol for symbol in grid.counts if symbol not in marks and symbol not in ARROWS]
    lone = [s for s in others[2:] if grid.counts[s] == 1 and len(s) == 1 and s not in "#. 01"]
    if len(missing) == 1:
        lone = [symbol for symbol in lone if symbol in SPARE_MARKS]
    if grid.stated_ends or len(lone) != len(missing):
        return {}
    if "".join(lone).isdigit():
        return dict(zip(sorted(lone), missing, strict=True))
    mouse_first = sorted(lone, key=lambda symbol: (symbol not in "Mm", grid.find(symbol)))
    return dict(zip(mouse_first, missing, strict=True))


def _has_classic_marks(grid: SymbolGrid) -> bool:
    rats, granaries = grid.counts.get("2", 0), grid.counts.get("3", 0)
    numeric = all(symbol.lstrip("-").isdigit() for symbol in grid.counts)
    return numeric and min(rats, granaries) == 1 and max(rats, granaries) <= 2


def _named_walls(grid: SymbolGrid, marks: Roles, named: str) -> list[str]:
    """`#*` names two symbols, but `255` and `-1,9` name the numbers that the grid has."""
    words = re.split(r"[,\s]+", to_ascii_forms(named))
    whole = any(len(word) > 1 and word in grid.counts for word in words)
    walls = [
        symbol
        for symbol in grid.counts
        if symbol in (words if whole else set(to_ascii_forms(named)))
    ]
    if named and not walls and len(grid.counts.keys() - marks.keys()) > 1:
        message = Phrase(
            "The wall symbol {named} is not in this maze, which has {symbols}.",
            named=quote_symbols([named]),
            symbols=quote_symbols(grid.counts),
        )
        raise FormatError(message, _assign(grid, marks, []))
    return walls


def _guess_roles(grid: SymbolGrid, marks: Roles, strict: bool) -> RoleChoices:
    if grid.known:
        roles = {symbol: grid.known.get(symbol, Role.WALL) for symbol in grid.counts}
        return RoleChoices([roles], stray=next((s for s in roles if s not in grid.known), None))
    others = [symbol for symbol in grid.counts if symbol not in marks and symbol not in ARROWS]
    if grid.stated_wall and (grid.stated_wall in others or len(others) == 1):
        return RoleChoices([_assign(grid, marks, [grid.stated_wall])])
    if {"2", "3"} <= marks.keys() and "0" in others:
        if strict:
            check_codes(grid)
        return _classic(grid, marks)
    if walls := [s for s in others if s in WALLS or ("|" in others and s in "+-|")]:
        return _glyphs(grid, marks, others, walls, strict)
    if len(others) < 2:
        return RoleChoices([_assign(grid, marks, [])])
    if " " in others[:2]:
        return RoleChoices([_assign(grid, marks, [s for s in others if s not in " ."])])
    border = _border_symbol(grid, others[2:]) or (
        _border_symbol(grid, others) if others[2:] else []
    )
    rivals = [symbol for symbol in others if symbol not in border]
    pair = sorted(rivals[:2], key=lambda symbol: symbol in ("0", ".", "false", "False", "FALSE"))
    if border and set(pair) != {"0", "1"}:
        return RoleChoices([_assign(grid, marks, border)], stray=rivals[1])
    choices = [_assign(grid, marks, [wall, *border]) for wall in pair]
    return RoleChoices(choices, stray=next(iter(rivals[2:]), None))


def _border_symbol(grid: SymbolGrid, symbols: list[str]) -> list[str]:
    """The one of these symbols, if any, that fills the outer ring but for two openings."""
    ring = bytes(grid.cells[at] for at in grid.ring)
    return [s for s in symbols if ring.count(grid.symbols.index(s)) >= max(6, len(ring) - 2)]


def _classic(grid: SymbolGrid, marks: Roles) -> RoleChoices:
    """0 is the wall. Yet some programs use 2 and 3 for the ends with the textbooks' 1."""
    border = _border_symbol(grid, [s for s in grid.counts if CLASSIC_ROLES.get(s) is Role.ROAD])
    if border == ["1"]:
        return RoleChoices(
            [_assign(grid, marks, ["1"]), _assign(grid, marks, ["0"])], by_custom=True
        )
    if border or _border_symbol(grid, ["0"]) or grid.counts.keys() != set("0123"):
        return RoleChoices([_assign(grid, marks, ["0", *border])])
    return RoleChoices([_assign(grid, marks, ["0"]), _assign(grid, marks, ["1"])], by_custom=True)


def _glyphs(
    grid: SymbolGrid, marks: Roles, others: list[str], walls: list[str], strict: bool
) -> RoleChoices:
    roles = _assign(grid, marks, walls)
    if strict and NATIVE_ROLES.keys() <= roles.keys():
        for symbol in others:
            if symbol != "." and symbol not in walls and not _could_be_road(grid, symbol):
                message = Phrase(
                    "{place}: {symbol} is none of # wall, . road, S start and G granary.",
                    place=grid.place(grid.find(symbol)),
                    symbol=quote_symbols([symbol]),
                )
                raise FormatError(message, roles)
    trail = [symbol for symbol in walls[1:] if symbol in "*xX" and grid.counts[symbol] > 2]
    if not trail:
        return RoleChoices([roles])
    return RoleChoices([roles, roles | dict.fromkeys(trail, Role.ROAD)], by_custom=True)


def _could_be_road(grid: SymbolGrid, symbol: str) -> bool:
    """Beside the four symbols of a .maze file, a fifth is damage unless it is blank or a route."""
    if symbol == "?" or grid.counts[symbol] <= 2:
        return False
    start, goal = (divmod(grid.find(end), grid.cols) for end in "SG")
    trail = Maze(grid.rows, grid.cols, grid.mask({symbol, "S", "G"}), start, goal)
    return symbol == " " or shortest_route(trail) is not None
