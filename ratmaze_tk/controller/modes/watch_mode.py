"""A search, step by step, with its queue, stack or heap."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

from ratmaze_tk.controller import wording
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Items, Menu, mode_command
from ratmaze_tk.controller.modes.mode import Host
from ratmaze_tk.controller.modes.timeline import TimelineMode
from ratmaze_tk.controller.screen import Listing, Panel
from ratmaze_tk.controller.ui import Table
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.maze import ROAD, Cell, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.scene import Scene
from ratmaze_tk.render.terrain import Shade, Terrain
from ratmaze_tk.render.tiles import Tile
from ratmaze_tk.search import ALGORITHMS, Mark, Replay, Score, compare

_ENTRIES_SHOWN = 40
_COUNTING_TIME = 30  # seconds, since there is no Cancel here
_SHADES = bytes.maketrans(bytes(Mark), bytes(Shade[mark.name] for mark in Mark))


class WatchMode(TimelineMode):
    """Replays one search of the open maze."""

    def __init__(self, app: Host, algorithm: str = "bfs") -> None:
        self.algorithm = ALGORITHMS[algorithm]
        self._replay = Replay(app.document.maze, self.algorithm)
        super().__init__(app, self._replay, 2 * app.document.maze.cells.count(ROAD))
        if isinstance(app.mode, WatchMode):  # searches are compared at one speed
            self.speed = app.mode.speed
        self._route_count = None
        if algorithm == "all-routes":
            # Imported here, so that the window can start without the route counter.
            from ratmaze_tk.controller.modes.route_count import RouteCountTask

            self._route_count = RouteCountTask(self.new_task, self.maze, _COUNTING_TIME)

    @property
    def route(self) -> Route | None:
        return self._replay.route if self.at_end else None

    @property
    def followed(self) -> Cell | None:
        return self._replay.current

    def scene(self) -> Scene:
        replay = self._replay
        terrain = Terrain(self.maze, bytes(replay.marks).translate(_SHADES), replay.route)
        return replace(super().scene(), terrain=terrain, cursor=replay.current)

    def panel(self) -> Panel:
        replay, route_count = self._replay, self._route_count
        heading = tr(
            "{container} ({size:,}), next out on top",
            container=self.algorithm.container,
            size=replay.frontier_size,
        )
        return Panel(
            str(self.algorithm.label),
            choices=tuple(f"watch-{name}" for name in ALGORITHMS),
            figures=((tr("Routes found so far"), f"{replay.routes_found:,}"),)
            if route_count
            else (),
            headline=route_count.headline if route_count else "",
            text=str(replay.sentence),
            legend=(
                (Tile(cursor=True), tr("Current")),
                (Tile(Shade.FRONTIER), tr("Frontier")),
                (Tile(Shade.VISITED), tr("Visited")),
                (Tile(Shade.ABANDONED), tr("Abandoned")),
            ),
            listing=Listing(heading, tuple(replay.frontier(_ENTRIES_SHOWN))),
            buttons=("compare",),
        )


def compare_searches(app: App) -> None:
    """Run each search on the open maze, and show their scores in a table."""

    def show(scores: list[Score]) -> None:
        headings = tr("Algorithm"), tr("Cells visited"), tr("Peak frontier"), tr("Route length")
        title = tr("Searches compared: {name}", name=app.document.name)
        note = tr("Loops can defeat the last two. They solve the example “One route”.")
        defeated = scores[0].steps is not None and any(score.steps is None for score in scores)
        # The note speaks of the last two, whatever searches are added after them.
        in_order = sorted(scores, key=lambda score: ALGORITHMS[score.algorithm].grid_only)
        rows = [_row(score) for score in in_order]
        app.ui.dialogs.show_table(Table(title, headings, rows, note if defeated else ""))

    app.wait_for(Phrase("Running every search…"), partial(_scores, app.document.maze), show)


def _row(score: Score) -> tuple[str, ...]:
    length = tr("Cannot get there") if score.steps is None else str(wording.steps(score.steps))
    label = str(ALGORITHMS[score.algorithm].label)
    return label, f"{score.visited:,}", f"{score.peak_frontier:,}", length


def _scores(maze: Maze) -> Generator[float, None, list[Score]]:
    """Yield the share done after each search, and return the scores."""
    scores = []
    for score in compare(maze):
        scores.append(score)
        yield len(scores) / len(ALGORITHMS)
    return scores


def _algorithm(number: int, name: str) -> Command:
    return Command(
        f"watch-{name}",
        ALGORITHMS[name].label,
        lambda app: app.enter(partial(WatchMode, algorithm=name)),
        f"Ctrl+{number}" if number <= 9 else "",
        checked=lambda app: isinstance(app.mode, WatchMode) and app.mode.algorithm.name == name,
    )


COMMANDS: Items = [
    mode_command(WatchMode, "watch", Phrase("Watch a search"), "F6", Phrase("Watch")),
    Menu(Phrase("Algorithm"), [_algorithm(*pair) for pair in enumerate(ALGORITHMS, 1)]),
    Command("compare", Phrase("Compare the searches…"), compare_searches, "F9"),
]
