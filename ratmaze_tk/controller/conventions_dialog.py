"""The one dialog in which a course's conventions are chosen."""

from typing import Any

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.forms import ChoiceField, Field, Form, TextField, TickField, Values
from ratmaze_tk.formats.route_text import notation_key, route_text
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.conventions import (
    COURSE_LABELS,
    COURSES,
    Conventions,
    choose_conventions,
    parse_directions,
    spell_directions,
)
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.shortest import shortest_route

_OWN = "own"
_EXAMPLE = Maze.from_rows("S..", "..G")


def choose(app: App) -> None:
    """Ask for the conventions, remember them, and let the current mode follow."""
    before = app.profile.settings.conventions
    form = Form(
        tr("Conventions"),
        _fields(before),
        intro=tr("Choose your course, and answers will look like those in its book."),
        update=_update,
        describe=_describe,
    )
    if app.ask_form(form) is None or (chosen := _conventions(form.values)) == before:
        return
    app.change_settings(conventions=chosen)
    app.mode.conventions_changed()
    if (chosen.wall_digit, chosen.corner_to_corner) != (before.wall_digit, before.corner_to_corner):
        app.set_status(Phrase("The wall digit and the ends apply to files opened from now on."))


def _fields(conventions: Conventions) -> list[Field]:
    now = _values(conventions)

    def choice(name: str, label: str, *options: tuple[Any, str]) -> ChoiceField:
        return ChoiceField(name, label, now[name], options)

    courses = ((name, str(label)) for name, label in COURSE_LABELS.items())
    return [
        choice("course", tr("Course"), *courses, (_OWN, tr("My own"))),
        choice("moves", tr("Directions"), (4, tr("Four")), (8, tr("Eight, with diagonals"))),
        TextField("directions", tr("Order of trying them"), now["directions"]),
        choice("origin", tr("Rows and columns"), (0, tr("From 0")), (1, tr("From 1"))),
        choice(
            "notation",
            tr("Write routes"),
            (None, tr("Only when copied or saved")),
            ("moves", tr("As moves")),
            ("cells", tr("As coordinates")),
            ("triples", tr("As (row, column, direction)")),
        ),
        choice("length", tr("Route length"), ("steps", tr("In steps")), ("cells", tr("In cells"))),
        choice(
            "wall_digit",
            tr("In files of 0 and 1"),
            (None, tr("Guess which is wall")),
            ("1", tr("1 is wall")),
            ("0", tr("0 is wall")),
        ),
        TickField(
            "corner_to_corner", tr("Unmarked ends are the corners"), conventions.corner_to_corner
        ),
        TickField("packed", tr("Program input has no spaces"), conventions.packed),
    ]


def _values(conventions: Conventions) -> Values:
    course = next((name for name, known in COURSES.items() if known == conventions), _OWN)
    return conventions.to_keywords() | {"course": course}


def _conventions(values: Values) -> Conventions:
    return choose_conventions(**{name: values[name] for name in values if name != "course"})


def _update(values: Values, changed: str) -> Values:
    """A course sets every field, and any other field sets the course that now fits."""
    if changed == "course":
        return _values(COURSES[values["course"]]) if values["course"] in COURSES else {}
    if changed == "directions":
        values = {**values, "moves": len(parse_directions(values["directions"]))}
    conventions = _conventions(values)
    changes = {"course": _values(conventions)["course"], "moves": values["moves"]}
    if changed == "moves":
        changes["directions"] = spell_directions(conventions.directions)
    return changes


def _describe(values: Values) -> str:
    conventions = _conventions(values)
    route = shortest_route(_EXAMPLE, conventions.directions)
    assert route
    example = tr(
        "Across an empty 2 × 3 room, {length}:", length=conventions.length_text(route.steps)
    )
    key = notation_key(conventions.notation, conventions)
    return f"{example}\n{route_text(route, conventions)}\n{key}"
