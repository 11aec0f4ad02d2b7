"""The shortest route, the number of all routes, and ways to browse them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from ratmaze_tk.controller.modes.mode import Mode
from ratmaze_tk.controller.modes.play import play_texts
from ratmaze_tk.controller.modes.route_count import RouteCountTask, power_of_ten
from ratmaze_tk.controller.modes.route_list import RouteList
from ratmaze_tk.controller.screen import Panel, Scene
from ratmaze_tk.controller.tasks import is_small
from ratmaze_tk.counting import census
from ratmaze_tk.counting.big_numbers import scientific
from ratmaze_tk.counting.listing import Order
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.terrain import HEAT_LEVELS, Shade, Terrain, heat_shades
from ratmaze_tk.render.tiles import Tile
from ratmaze_tk.search.shortest import count_shortest, shortest_route

if TYPE_CHECKING:
    from ratmaze_tk.controller.app import App


def _shortest_count(maze: Maze) -> str:
    count = count_shortest(maze)
    return f"{count:,}" if count < 10**9 else f"≈ {power_of_ten(scientific(count))}"


def _heat_then_random_routes(maze: Maze) -> Iterator[bytes | Route]:
    everything = census(maze)
    if everything is None:
        raise MazeError(Phrase("This maze is too open for a heat map or a random route."))
    yield heat_shades(everything.heat())
    random = Random()
    while True:
        yield everything.random_route(random)


class SolveMode(Mode):
    """The maze cannot change in this mode, so no result outlives an edit."""

    def __init__(self, app: "App") -> None:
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
        self._census = self.background.task(self._surveyed)
        self._counting_shortest = self.background.task(self._counted_shortest)
        solving = self.background.task(self._solved)
        solving.compute(partial(shortest_route, self.maze), is_small(self.maze))

    @property
    def counted(self) -> bool:
        return bool(self.route_count and self.route_count.total)

    @property
    def counting(self) -> bool:
        return bool(self.route_count and self.route_count.running) or self._counting_shortest.alive

    # Commands

    def turn(self, by: int) -> None:
        if self.routes:
            self.choose(self.routes.position + by)

    def toggle_order(self) -> None:
        if self.routes:
            shortest_first = self.routes.order is Order.SHORTEST
            self.routes.sort(Order.DEPTH_FIRST if shortest_first else Order.SHORTEST)
            self.choose(0)

    def toggle_heat(self) -> None:
        self.heat_wanted = not self.heat_wanted
        self._consult_census(routes=0)

    def pick_at_random(self) -> None:
        self._random_wanted, self.heat_wanted = True, False
        self._consult_census(routes=1)

    def stop_counting(self) -> None:
        if self.route_count:
            self.route_count.cancel()
        if self._counting_shortest.alive:
            self._counting_shortest.cancel()
            self._shortest_count = play_texts.NOTHING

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
        banner = play_texts.no_route_banner() if self._no_route else None
        return replace(super().scene(), terrain=Terrain(self.maze, route=self.route), banner=banner)

    def panel(self) -> Panel:
        if not (self.shortest and self.route_count and self.routes):
            verdict = tr("No route") if self._no_route else tr("Looking for a route…")
            return Panel(tr("Routes"), headline=verdict)
        figures = [
            (tr("Shortest route"), str(play_texts.steps(self.shortest.steps))),
            (tr("Shortest routes"), self._shortest_count),
        ]
        if self._random:
            figures.append((tr("Random route"), str(play_texts.steps(self._random.steps))))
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
        self.shortest, self._no_route = shortest, shortest is None
        if shortest:
            self.route_count = RouteCountTask(self.background, self.maze)
            self.routes = RouteList(self.background, self.maze, shortest)
            work = partial(_shortest_count, self.maze)
            self._counting_shortest.compute(work, is_small(self.maze))

    def _counted_shortest(self, count: str) -> None:
        self._shortest_count = count

    def _consult_census(self, routes: int) -> None:
        if not self._census.alive:
            self._census.stream(partial(_heat_then_random_routes, self.maze), wanted=1)
        self._census.wanted += routes

    def _surveyed(self, result: bytes | Route) -> None:
        if isinstance(result, Route):
            self._random = result if self._random_wanted else None
        else:
            self._heat = result
