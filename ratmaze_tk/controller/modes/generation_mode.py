"""Making a new maze: blank, random or to a recipe, and watching it being built."""

from dataclasses import asdict, replace
from functools import partial

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.document import Document
from ratmaze_tk.controller.forms import (
    ButtonField,
    ChoiceField,
    Form,
    NumberField,
    TextField,
    Values,
)
from ratmaze_tk.controller.modes.edit_mode import EditMode, ask_size
from ratmaze_tk.controller.modes.mode import Host
from ratmaze_tk.controller.modes.timeline import TimelineMode
from ratmaze_tk.controller.saving import may_discard
from ratmaze_tk.controller.screen import Panel
from ratmaze_tk.generators import STYLES, Construction, Recipe, build, construction, fresh_seed
from ratmaze_tk.generators.recipe import MAX_SEED, MIN_SIDE
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.editing import blank
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.maze import MAX_SIDE, ROAD, Maze
from ratmaze_tk.render.scene import Scene
from ratmaze_tk.render.terrain import Terrain

_QUICK_CELLS = 2_500
_LABEL = Phrase("Generating…")


class _ConstructionTimeline:
    """The timeline of a construction. A flip undoes itself, so it can seek either way."""

    complete = True

    def __init__(self, construction: Construction) -> None:
        self.cells = bytearray(construction.first)
        self.flips = construction.flips
        self.known = len(self.flips)
        self.position = 0

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.known)
        for cell in self.flips[min(position, self.position) : max(position, self.position)]:
            self.cells[cell] ^= 1
        self.position = position

    def look_ahead(self, steps: int) -> None:
        """All steps are known from the start."""


class GenerationMode(TimelineMode):
    """Shows the open maze being generated, cell by cell."""

    def __init__(self, app: Host, recipe: Recipe, construction: Construction) -> None:
        self._style = STYLES[recipe.style]
        self._building = _ConstructionTimeline(construction)
        super().__init__(app, self._building, self._building.known)

    def scene(self) -> Scene:
        maze, building = self.maze, self._building
        cells = building.cells.copy()
        cells[maze.index(maze.start)] = cells[maze.index(maze.goal)] = ROAD
        cursor = None
        if building.position and not self.at_end:
            cursor = divmod(building.flips[building.position - 1], maze.cols)
        terrain = Terrain(replace(maze, cells=bytes(cells)))
        return replace(super().scene(), terrain=terrain, cursor=cursor)

    def panel(self) -> Panel:
        return Panel(
            str(self._style.label),
            headline=tr("The maze is finished.") if self.at_end else "",
            text=str(self._style.summary),
            buttons=("classic", "generate"),
        )


def new_maze(app: App) -> None:
    size = ask_size(app, tr("New maze"), 20, 20)
    if size and may_discard(app):
        app.open(Document(Level(blank(*size)), Phrase("Untitled")), EditMode)


def random_maze(app: App) -> None:
    _generate(app, Recipe(seed=fresh_seed()))


def choose_recipe(app: App) -> None:
    recipe = app.document.recipe or Recipe(seed=fresh_seed())
    styles = [(name, str(style.label)) for name, style in STYLES.items()]
    form = Form(
        tr("Generate a maze"),
        [
            ChoiceField("style", tr("Style"), recipe.style, styles),
            NumberField("rows", tr("Rows"), recipe.rows, MIN_SIDE, MAX_SIDE),
            NumberField("cols", tr("Columns"), recipe.cols, MIN_SIDE, MAX_SIDE),
            NumberField("seed", tr("Seed"), recipe.seed, 0, MAX_SEED),
            NumberField("loops", tr("Loops, %"), recipe.loops, 0, 100),
            TextField("code", tr("Code"), recipe.code),
            ButtonField("reseed", tr("Another seed")),
        ],
        answers=[tr("Generate"), tr("Watch it being built")],
        update=_update_fields,
        describe=lambda values: str(STYLES[values["style"]].summary),
        preview=lambda values: (partial(_level_of, _recipe(values)), _is_quick(_recipe(values))),
    )
    answer = app.ask_form(form)
    if answer is not None:
        (_generate, _generate_in_view)[answer](app, _recipe(form.values))


def _recipe(values: Values) -> Recipe:
    return Recipe(*(values[name] for name in ("style", "rows", "cols", "seed", "loops")))


def _update_fields(values: Values, changed: str) -> Values:
    """Keep the code and the other fields in step. A new style brings its own share of loops."""
    if changed == "style":
        values = {**values, "loops": STYLES[values["style"]].loops}
    elif changed == "reseed":
        values = {**values, "seed": fresh_seed()}
    recipe = Recipe.from_code(values["code"]) if changed == "code" else _recipe(values)
    return {**asdict(recipe), "code": recipe.code}


def _level_of(recipe: Recipe) -> Level:
    return Level(build(recipe))


def _generate(app: App, recipe: Recipe) -> None:
    def show(maze: Maze) -> None:
        app.open(_document(maze, recipe))

    if may_discard(app):
        app.wait_for(_LABEL, partial(build, recipe), show, _is_quick(recipe))


def _generate_in_view(app: App, recipe: Recipe) -> None:
    def show(made: Construction) -> None:
        app.open(
            _document(made.maze, recipe), partial(GenerationMode, recipe=recipe, construction=made)
        )

    if may_discard(app):
        app.wait_for(_LABEL, partial(construction, recipe), show, _is_quick(recipe))


def _document(maze: Maze, recipe: Recipe) -> Document:
    return Document(Level(maze), Phrase("Random maze {seed}", seed=recipe.seed), recipe=recipe)


def _is_quick(recipe: Recipe) -> bool:
    return recipe.rows * recipe.cols <= _QUICK_CELLS
