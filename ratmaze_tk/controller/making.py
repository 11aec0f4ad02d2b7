"""Making a new maze: blank, random, or to a recipe."""

from functools import partial

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.document import Document
from ratmaze_tk.controller.modes.edit_mode import EditMode, ask_size
from ratmaze_tk.controller.modes.generation_mode import GenerationMode
from ratmaze_tk.controller.saving import may_discard
from ratmaze_tk.controller.ui import ShowPreview
from ratmaze_tk.generators import Construction, Recipe, build, construction, fresh_seed
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.editing import blank
from ratmaze_tk.model.maze import Maze

_QUICK_CELLS = 2_500
_LABEL = Phrase("Generating…")


def new_maze(app: App) -> None:
    size = ask_size(app, tr("New maze"), 20, 20)
    if size and may_discard(app):
        app.open(Document(blank(*size), Phrase("Untitled")), EditMode)


def random_maze(app: App) -> None:
    _generate(app, Recipe(seed=fresh_seed()))


def choose_recipe(app: App) -> None:
    def preview(recipe: Recipe, show: ShowPreview) -> None:
        app.preview(partial(build, recipe), _is_quick(recipe), show)

    choice = app.ui.dialogs.ask_recipe(app.document.recipe or Recipe(seed=fresh_seed()), preview)
    app.previews.cancel()
    if choice:
        recipe, watch = choice
        (_generate_in_view if watch else _generate)(app, recipe)


def _generate(app: App, recipe: Recipe) -> None:
    def show(maze: Maze) -> None:
        app.open(_document(maze, recipe))

    if may_discard(app):
        app.modal_task.run(_LABEL, partial(build, recipe), show, _is_quick(recipe))


def _generate_in_view(app: App, recipe: Recipe) -> None:
    def show(made: Construction) -> None:
        app.open(
            _document(made.maze, recipe), partial(GenerationMode, recipe=recipe, construction=made)
        )

    if may_discard(app):
        app.modal_task.run(_LABEL, partial(construction, recipe), show, _is_quick(recipe))


def _document(maze: Maze, recipe: Recipe) -> Document:
    return Document(maze, Phrase("Random maze {seed}", seed=recipe.seed), recipe=recipe)


def _is_quick(recipe: Recipe) -> bool:
    return recipe.rows * recipe.cols <= _QUICK_CELLS
