"""The shortest route, the number of all routes, and ways to browse them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ratmaze_tk.controller import wording
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Items, Menu, in_mode, mode_command
from ratmaze_tk.controller.forms import Form, NumberField
from ratmaze_tk.controller.modes.mode import Host, Mode
from ratmaze_tk.controller.saving import ask_path, file_stem, write_file
from ratmaze_tk.controller.screen import Panel
from ratmaze_tk.controller.tasks import is_small
from ratmaze_tk.formats.route_text import as_coordinates, as_moves, as_triples
from ratmaze_tk.i18n import Phrase, Plural, tr
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.scene import Scene
from ratmaze_tk.render.terrain import HEAT_LEVELS, Shade, Terrain
from ratmaze_tk.render.tiles import Tile
from ratmaze_tk.search.shortest import shortest_route

if TYPE_CHECKING:  # these load the route counter, so they are imported when first used
    from ratmaze_tk.controller.modes.route_count import RouteCountTask
    from ratmaze_tk.controller.modes.route_list import RouteList

MOST_ROUTE_BYTES = 50 << 20
_MOST_ROUTES = 100_000
_CELLS = Phrase("Cells are (row, column), from 0.")
_MOVES = Phrase("D is down, R right, L left and U up.")
_CODES = Phrase("Direction 1 is right, 2 down, 3 left and 4 up.")


class SolveMode(Mode):
    """Shows the routes of a maze. It cannot change in this mode, so no result outlives an edit."""

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.shortest: Route | None = None
        self.route_count: RouteCountTask | None = None
        self.routes: RouteList | None = None
        self.heat_wanted = False
        self._no_route = False
        self._shortest_count = "…"
        self._heat = b""
        self._random: Route | None = None
        self._random_wanted = False
        self._census = self.new_task(self._receive_census)
        self._counting_shortest = self.new_task(self._counted_shortest)
        solving = self.new_task(self._solved)
        solving.compute(partial(shortest_route, self.maze), is_small(self.maze))

    @property
    def counted(self) -> bool:
        return bool(self.route_count and self.route_count.total)

    @property
    def can_cancel(self) -> bool:
        return bool(self.route_count and self.route_count.running) or self._counting_shortest.alive

    # Commands

    def move_selection(self, by: int) -> None:
        if self.routes:
            self.choose(self.routes.position + by)

    def toggle_order(self) -> None:
        if self.routes:
            self.routes.toggle_order()
            self.choose(0)

    def toggle_heat(self) -> None:
        self.heat_wanted = not self.heat_wanted
        self._ask_census(routes=0)

    def pick_at_random(self) -> None:
        self._random_wanted, self.heat_wanted = True, False
        self._ask_census(routes=1)

    def cancel(self) -> None:
        if self.route_count:
            self.route_count.cancel()
        if self._counting_shortest.alive:
            self._counting_shortest.cancel()
            self._shortest_count = wording.NO_FIGURE

    # Input

    def tick(self) -> None:
        if self.routes and self.route_count and self.route_count.total:
            self.routes.note_total(self.route_count.total)

    def choose(self, row: int) -> None:
        if self.routes:
            self._random, self._random_wanted, self.heat_wanted = None, False, False
            self.routes.select(row)

    # Output

    @property
    def route(self) -> Route | None:
        return self._random or (self.routes.selected if self.routes else None)

    def scene(self) -> Scene:
        if self._showing_heat:
            return replace(super().scene(), terrain=Terrain(self.maze, shades=self._heat))
        banner = wording.no_route_banner() if self._no_route else None
        return replace(super().scene(), terrain=Terrain(self.maze, route=self.route), banner=banner)

    def panel(self) -> Panel:
        if not (self.shortest and self.route_count and self.routes):
            verdict = tr("No route") if self._no_route else tr("Looking for a route…")
            return Panel(tr("Routes"), headline=verdict)
        figures = [
            (tr("Shortest route"), str(wording.steps(self.shortest.steps))),
            (tr("Shortest routes"), self._shortest_count),
        ]
        if self._random:
            figures.append((tr("Random route"), str(wording.steps(self._random.steps))))
        further = ("cancel", "copy-count") if self.route_count.running else ("random-route", "heat")
        return Panel(
            tr("Routes"),
            meter=self.route_count.progress,
            figures=tuple(figures),
            headline=self.route_count.headline,
            text=tr("Working…") if self._census.busy else self.route_count.detail,
            legend=self._heat_legend() if self._showing_heat else (),
            listing=self.routes.listing(selected=not (self._random or self._showing_heat)),
            buttons=("previous-route", "next-route", *further),
        )

    @property
    def _showing_heat(self) -> bool:
        return self.heat_wanted and bool(self._heat)

    def _heat_legend(self) -> tuple[tuple[Tile, str], ...]:
        return (
            (Tile(Shade.HEAT), tr("Few routes")),
            (Tile(Shade.HEAT + HEAT_LEVELS - 1), tr("Most routes")),
            (Tile(Shade.NONE), tr("No route")),
            (Tile(Shade.EVERY_ROUTE), tr("Every route")),
        )

    def _solved(self, shortest: Route | None) -> None:
        from ratmaze_tk.controller.modes.route_count import RouteCountTask, spell_shortest_count
        from ratmaze_tk.controller.modes.route_list import RouteList

        self.shortest, self._no_route = shortest, shortest is None
        if shortest:
            self.route_count = RouteCountTask(self.new_task, self.maze)
            self.routes = RouteList(self.new_task, self.maze, shortest)
            work = partial(spell_shortest_count, self.maze)
            self._counting_shortest.compute(work, is_small(self.maze))

    def _counted_shortest(self, count: str) -> None:
        self._shortest_count = count

    def _ask_census(self, routes: int) -> None:
        from ratmaze_tk.controller.modes.route_count import heat_then_random_routes

        if not self._census.alive:
            self._census.stream(partial(heat_then_random_routes, self.maze), wanted=1)
        self._census.wanted += routes

    def _receive_census(self, result: bytes | Route) -> None:
        if isinstance(result, Route):
            self._random = result if self._random_wanted else None
        else:
            self._heat = result


def _save_routes(app: App) -> None:
    from ratmaze_tk.controller.modes.route_list import route_file

    routes = app.mode.routes if isinstance(app.mode, SolveMode) else None
    field = NumberField("limit", tr("At most this many routes"), 100, 1, _MOST_ROUTES)
    form = Form(tr("Save routes"), [field])
    if not routes or app.ask_form(form) is None:
        return
    path = ask_path(app, tr("Text file"), ".txt", tr("{name} routes", name=file_stem(app)))
    if not path:
        return

    def finish(data: bytes) -> None:
        count = data.count(b"\n")
        news: Phrase = Plural("{n:,} route was saved.", "{n:,} routes were saved.", count)
        if len(data) >= MOST_ROUTE_BYTES:
            news = Phrase("{news} More would make the file too large.", news=news)
        write_file(app, path, data, news)

    limit = form.values["limit"]
    work = partial(route_file, app.document.maze, routes.order, limit, MOST_ROUTE_BYTES)
    app.wait_for(Phrase("Listing the routes…"), work, finish)


def _copy_count(app: App) -> None:
    if isinstance(app.mode, SolveMode) and app.mode.route_count:
        app.ui.copy(app.mode.route_count.text_to_copy)
        app.set_status(Phrase("The number of routes was copied."))


def _copy_route(name: str, label: Phrase, spell: Callable[[Route], str], key: Phrase) -> Command:
    """A command that copies the route of any mode. `key` explains the spelling."""

    def copy(app: App) -> None:
        if route := app.mode.route:
            app.ui.copy(spell(route))
            app.set_status(Phrase("The route was copied. {key}", key=key))

    return Command(name, label, copy, when=lambda app: app.mode.route)


def _has_routes(app: App) -> object:
    return isinstance(app.mode, SolveMode) and app.mode.routes


_solving = partial(in_mode, SolveMode)

SOLVE = mode_command(
    SolveMode, "solve", Phrase("Shortest route and all routes"), "F5", Phrase("Solve")
)
COMMANDS: Items = [
    _solving(
        "next-route",
        Phrase("Next route"),
        lambda mode: mode.move_selection(1),
        "Right Down",
        lambda mode: mode.routes and mode.routes.has_next,
        short=Phrase("Next"),
        repeats=True,
    ),
    _solving(
        "previous-route",
        Phrase("Previous route"),
        lambda mode: mode.move_selection(-1),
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
        lambda mode: mode.routes and mode.routes.depth_first,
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
            _copy_route("copy-coordinates", Phrase("As coordinates"), as_coordinates, _CELLS),
            _copy_route("copy-moves", Phrase("As moves"), as_moves, _MOVES),
            _copy_route("copy-triples", Phrase("As (row, column, direction)"), as_triples, _CODES),
        ],
    ),
    Command(
        "copy-count",
        Phrase("Copy the number of routes"),
        _copy_count,
        when=_has_routes,
        short=Phrase("Copy count"),
    ),
    Command("save-routes", Phrase("Save routes…"), _save_routes, when=_has_routes),
]
