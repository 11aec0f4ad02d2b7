"""Taking a maze, its routes or their number out of the program: to a file, or to the clipboard."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ratmaze_tk import formats
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.modes.solve_mode import SolveMode
from ratmaze_tk.controller.tasks import is_small
from ratmaze_tk.controller.ui import NumberField
from ratmaze_tk.controller.writing import ask_path, file_stem, write
from ratmaze_tk.counting.listing import Order, all_routes
from ratmaze_tk.formats import Export
from ratmaze_tk.formats.route_text import as_coordinates
from ratmaze_tk.i18n import Phrase, Plural, tr
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.shortest import shortest_route

MOST_ROUTE_BYTES = 50 << 20
_MOST_ROUTES = 100_000


def export(app: App, kind: Export, with_route: bool) -> None:
    if path := ask_path(app, str(kind.label), kind.suffix):
        export_to(app, path, kind, with_route)


def export_to(app: App, path: Path, kind: Export, with_route: bool) -> None:
    def finish(result: tuple[bytes, bool]) -> None:
        data, has_route = result
        news = Phrase("Exported to {name}.", name=path.name)
        if with_route and not has_route:
            news = Phrase("Exported to {name}. This maze has no route to show.", name=path.name)
        write(app, path, data, news)

    work = partial(_encoded, app.document.maze, kind.name, with_route, app.mode.route)
    app.modal_task.run(Phrase("Exporting…"), work, finish, is_small(app.document.maze))


def save_routes(mode: SolveMode) -> None:
    app, field = mode.app, NumberField(tr("At most this many routes"), 100, 1, _MOST_ROUTES)
    limit = app.ui.dialogs.ask_numbers(tr("Save routes"), [field])
    stem = tr("{name} routes", name=file_stem(app))
    path = limit and ask_path(app, tr("Text file"), ".txt", stem)
    if not (limit and path and mode.routes):
        return

    def finish(pages: list[list[bytes]]) -> None:
        lines = [line for page in pages for line in page]
        data = b"".join(lines)
        news: Phrase = Plural("{n:,} route was saved.", "{n:,} routes were saved.", len(lines))
        if len(data) >= MOST_ROUTE_BYTES:
            news = Phrase("{news} More would make the file too large.", news=news)
        write(app, path, data, news)

    work = partial(_route_lines, mode.maze, mode.routes.order, limit[0], MOST_ROUTE_BYTES)
    app.modal_task.gather(Phrase("Listing the routes…"), work, finish)


def copy_maze(app: App) -> None:
    app.ui.copy(formats.encode(app.document.maze).decode())
    app.set_status(Phrase("The maze was copied."))


def copy_route(app: App, spell: Callable[[Route], str], key: Phrase) -> None:
    if route := app.mode.route:
        app.ui.copy(spell(route))
        app.set_status(Phrase("The route was copied. {key}", key=key))


def copy_count(mode: SolveMode) -> None:
    if mode.route_count:
        mode.app.ui.copy(mode.route_count.text_to_copy)
        mode.app.set_status(Phrase("The number of routes was copied."))


def _encoded(maze: Maze, kind: str, with_route: bool, route: Route | None) -> tuple[bytes, bool]:
    """The file, and whether it shows a route."""
    route = (route or shortest_route(maze)) if with_route else None
    return formats.encode(maze, kind, route), route is not None


def _route_lines(maze: Maze, order: Order, limit: int, room: int) -> Iterator[list[bytes]]:
    """In pages, since the window takes only a few results in each frame."""
    page: list[bytes] = []
    for route in islice(all_routes(maze, order), limit):
        page.append(f"{as_coordinates(route)}\n".encode())
        if (room := room - len(page[-1])) <= 0:
            break
        if len(page) == 1000:
            yield page
            page = []
    yield page
