"""Saving and exporting, and making sure that unsaved work is never dropped unasked."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ratmaze_tk import formats
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.background import is_small
from ratmaze_tk.controller.modes.solve import SolveMode
from ratmaze_tk.controller.ui import NumberField
from ratmaze_tk.formats import Export
from ratmaze_tk.formats.route_text import as_coordinates
from ratmaze_tk.i18n import Phrase, Plural, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.solvers.listing import Order, all_routes
from ratmaze_tk.solvers.shortest import shortest_route
from ratmaze_tk.storage.atomic import write_atomically

_MOST_ROUTES_SAVED = 100_000
_MOST_STEPS_SAVED = 5_000_000


def may_discard(app: App) -> bool:
    """Ask about unsaved work. False if it is neither saved nor given up."""
    if not app.document.unsaved:
        return True
    question = tr("Save the changes to “{name}”?", name=app.document.name)
    answer = app.ui.dialogs.ask(question, (tr("Save"), tr("Don't save")))
    return answer == 1 or (answer == 0 and save(app))


def quit_app(app: App) -> None:
    if may_discard(app):
        app.recovery.discard()
        app.close()


def save(app: App) -> bool:
    document = app.document
    if document.path and document.changed_elsewhere:
        question = tr("Another window or program has changed “{name}”.", name=document.name)
        answer = app.ui.dialogs.ask(question, (tr("Save as…"), tr("Overwrite it")))
        return answer is not None and (_save_to(app, document.path) if answer else save_as(app))
    return _save_to(app, document.path) if document.path else save_as(app)


def save_as(app: App) -> bool:
    """A name such as plan.png gets what it promises, and that is an export."""
    path = _ask_path(app, tr("Rat Maze file"), ".maze")
    for kind in formats.EXPORTS:
        if path and path.suffix.lower() == kind.suffix not in (".maze", ".txt"):
            _export_to(app, path, kind, with_route=False)
            return False
    return path is not None and _save_to(app, path)


def export(app: App, kind: Export, with_route: bool) -> None:
    if path := _ask_path(app, str(kind.label), kind.suffix):
        _export_to(app, path, kind, with_route)


def save_routes(mode: SolveMode) -> None:
    app = mode.app
    if not (mode.shortest and mode.routes):
        return
    most = max(min(_MOST_ROUTES_SAVED, _MOST_STEPS_SAVED // mode.shortest.steps), 1)
    field = NumberField(tr("At most this many routes"), min(100, most), 1, most)
    limit = app.ui.dialogs.ask_numbers(tr("Save routes"), [field])
    path = limit and _ask_path(app, tr("Text file"), ".txt", tr("{name} routes", name=_stem(app)))
    if not (limit and path):
        return

    def write(lines: list[bytes]) -> None:
        news = Plural("{n:,} route was saved.", "{n:,} routes were saved.", len(lines))
        _write(app, path, b"".join(lines), news)

    work = partial(_route_lines, mode.maze, mode.routes.order, limit[0])
    app.errands.gather(Phrase("Listing the routes…"), work, write)


def copy_maze(app: App) -> None:
    app.ui.copy(formats.encode(app.document.maze).decode())
    app.say(Phrase("The maze was copied."))


def copy_route(app: App, spell: Callable[[Route], str], key: Phrase) -> None:
    if route := app.mode.route:
        app.ui.copy(spell(route))
        app.say(Phrase("The route was copied. {key}", key=key))


def copy_count(mode: SolveMode) -> None:
    if mode.tally:
        mode.app.ui.copy(mode.tally.text_to_copy)
        mode.app.say(Phrase("The number of routes was copied."))


def last_folder(app: App) -> Path | None:
    recent = app.profile.recent
    return recent[0].parent if recent else None


def _export_to(app: App, path: Path, kind: Export, with_route: bool) -> None:
    def write(result: tuple[bytes, bool]) -> None:
        data, has_route = result
        news = Phrase("Exported to {name}.", name=path.name)
        if with_route and not has_route:
            news = Phrase("Exported to {name}. This maze has no route to show.", name=path.name)
        _write(app, path, data, news)

    work = partial(_encoded, app.document.maze, kind.name, with_route, app.mode.route)
    app.errands.run(Phrase("Exporting…"), work, write, is_small(app.document.maze))


def _save_to(app: App, path: Path) -> bool:
    news = Phrase("Saved as {name}.", name=path.name)
    saved = _write(app, path, formats.encode(app.document.maze), news)
    if saved:
        app.document.saved_as(path)
        app.profile.remember(path)
        app.back_up()
    return saved


def _write(app: App, path: Path, data: bytes, news: Phrase) -> bool:
    try:
        write_atomically(path, data)
    except MazeError as error:
        app.complain(error)
        return False
    app.say(news)
    return True


def _ask_path(app: App, kind: str, suffix: str, stem: str | None = None) -> Path | None:
    name = (stem or _stem(app)) + suffix
    return app.ui.dialogs.ask_file_to_save(last_folder(app), name, [(kind, f"*{suffix}")])


def _stem(app: App) -> str:
    """The document's name, fit to be a file's."""
    document = app.document
    if document.recipe and not document.path:
        return document.recipe.code
    name = Path(document.name).stem if isinstance(document.name, str) else str(document.name)
    return re.sub(r'[\\/:*?"<>|]', "-", name)


def _encoded(maze: Maze, kind: str, with_route: bool, route: Route | None) -> tuple[bytes, bool]:
    """The file, and whether it shows a route."""
    route = (route or shortest_route(maze)) if with_route else None
    return formats.encode(maze, kind, route), route is not None


def _route_lines(maze: Maze, order: Order, limit: int) -> Iterator[bytes]:
    for route in islice(all_routes(maze, order), limit):
        yield f"{as_coordinates(route).strip()}\n".encode()
