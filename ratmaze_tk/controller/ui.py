"""All that the controller asks of the view."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from ratmaze_tk.controller.screen import Screen
from ratmaze_tk.formats import Role
from ratmaze_tk.generators import Recipe
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze

T = TypeVar("T")

Roles = Mapping[str, Role]
FileKinds = Sequence[tuple[str, str]]
"""Pairs of a label and its patterns, such as ("Pictures", "*.png *.gif")."""

ShowPreview = Callable[[Maze | MazeError], None]
Preview = Callable[[T, ShowPreview], None]
"""Works out the maze that a dialog's values would give, and calls back with it, now or later."""


class NumberField(NamedTuple):
    label: str
    value: int
    lowest: int
    highest: int

    def read(self, text: str) -> int:
        """The number that was typed. int() also takes a Chinese keyboard's full-width digits."""
        with suppress(ValueError):
            if self.lowest <= (number := int(text)) <= self.highest:
                return number
        message = Phrase(
            "{field}: give a whole number from {low} to {high}.",
            field=self.label,
            low=self.lowest,
            high=self.highest,
        )
        raise MazeError(message)


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    footnote: str = ""
    numeric: bool = True  # are the columns after the first figures, to be set flush right?


class Ui(Protocol):
    """Every `ask` returns None if the user cancels."""

    def show(self, screen: Screen) -> None: ...
    def after(self, seconds: float, callback: Callable[[], None]) -> None: ...
    def close(self) -> None: ...
    def copy(self, text: str) -> None: ...
    def paste(self) -> bytes: ...

    @property
    def dialogs(self) -> "Dialogs": ...


class Dialogs(Protocol):
    def tell(self, message: str) -> None: ...
    def show_table(self, table: Table) -> None: ...
    def ask(self, question: str, answers: Sequence[str]) -> int | None: ...
    def ask_numbers(self, title: str, fields: Sequence[NumberField]) -> list[int] | None: ...
    def ask_file_to_open(self, folder: Path | None, kinds: FileKinds) -> Path | None: ...
    def ask_file_to_save(self, folder: Path | None, name: str, kinds: FileKinds) -> Path | None: ...
    def ask_roles(self, reason: str, roles: Roles, preview: Preview[Roles]) -> Roles | None: ...

    def ask_recipe(self, recipe: Recipe, preview: Preview[Recipe]) -> tuple[Recipe, bool] | None:
        """The recipe, and whether to watch it being built."""
