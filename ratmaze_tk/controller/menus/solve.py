"""The Solve menu."""

from collections.abc import Callable
from functools import partial

from ratmaze_tk.controller import exporting
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Menu, in_mode
from ratmaze_tk.controller.modes.solve_mode import SolveMode
from ratmaze_tk.counting.listing import Order
from ratmaze_tk.formats.route_text import as_coordinates, as_moves, as_triples
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.route import Route

_solving = partial(in_mode, SolveMode)
_CELLS = Phrase("Cells are (row, column), from 0.")
_MOVES = Phrase("D is down, R right, L left and U up.")
_CODES = Phrase("Direction 1 is right, 2 down, 3 left and 4 up.")


def _cancel(app: App) -> None:
    if app.modal_task.label:
        app.modal_task.cancel()
    elif isinstance(app.mode, SolveMode):
        app.mode.stop_counting()


def _can_cancel(app: App) -> object:
    return app.modal_task.label or (isinstance(app.mode, SolveMode) and app.mode.counting)


def _copy(name: str, label: Phrase, spell: Callable[[Route], str], key: Phrase) -> Command:
    action = partial(exporting.copy_route, spell=spell, key=key)
    return Command(name, label, action, when=lambda app: app.mode.route)


MENU = Menu(
    Phrase("&Solve"),
    [
        Command(
            "solve",
            Phrase("Shortest route and all routes"),
            lambda app: app.enter(SolveMode),
            "F5",
            checked=lambda app: isinstance(app.mode, SolveMode),
            short=Phrase("Solve"),
        ),
        Command("cancel", Phrase("Cancel"), _cancel, "Esc", _can_cancel),
        None,
        _solving(
            "next-route",
            Phrase("Next route"),
            lambda mode: mode.turn(1),
            "Right Down",
            lambda mode: mode.routes and mode.routes.has_next,
            short=Phrase("Next"),
            repeats=True,
        ),
        _solving(
            "previous-route",
            Phrase("Previous route"),
            lambda mode: mode.turn(-1),
            "Left Up",
            lambda mode: mode.routes and mode.routes.position,
            short=Phrase("Previous"),
            repeats=True,
        ),
        _solving(
            "depth-first",
            Phrase("Classic depth-first order"),
            SolveMode.toggle_order,
            "O",
            lambda mode: mode.routes,
            lambda mode: mode.routes and mode.routes.order is Order.DEPTH_FIRST,
        ),
        _solving(
            "random-route",
            Phrase("Random route"),
            SolveMode.pick_at_random,
            "R",
            lambda mode: mode.counted,
            short=Phrase("At random"),
        ),
        _solving(
            "heat",
            Phrase("Heat map"),
            SolveMode.toggle_heat,
            "H",
            lambda mode: mode.counted,
            lambda mode: mode.heat_wanted,
        ),
        None,
        Menu(
            Phrase("Copy the route"),
            [
                _copy("copy-coordinates", Phrase("As coordinates"), as_coordinates, _CELLS),
                _copy("copy-moves", Phrase("As moves"), as_moves, _MOVES),
                _copy("copy-triples", Phrase("As (row, column, direction)"), as_triples, _CODES),
            ],
        ),
        _solving(
            "copy-count",
            Phrase("Copy the number of routes"),
            exporting.copy_count,
            when=lambda mode: mode.route_count,
            short=Phrase("Copy count"),
        ),
        _solving(
            "save-routes", Phrase("Save routes…"), exporting.save_routes, when=lambda m: m.routes
        ),
    ],
)
