"""The File menu."""

from functools import partial

from ratmaze_tk.controller import exporting, making, opening, saving
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Menu
from ratmaze_tk.formats import EXPORTS, Export
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.storage.builtin import EXAMPLES, BuiltIn


def _recent(app: App) -> list[Command]:
    return [
        Command(str(path), str(path), partial(opening.open_file, path=path))
        for path in app.profile.recent
    ] or [Command("no-recent", Phrase("None yet"), lambda _: None, when=lambda _: False)]


def _example(example: BuiltIn) -> Command:
    action = partial(opening.open_example, example=example)
    return Command(f"example-{example.name}", example.title, action)


def _export(kind: Export, with_route: bool) -> Command:
    action = partial(exporting.export, kind=kind, with_route=with_route)
    if with_route:
        label = Phrase("{kind} with the route…", kind=kind.label)
        return Command(f"export-{kind.name}-route", label, action)
    return Command(f"export-{kind.name}", Phrase("{kind}…", kind=kind.label), action)


MENU = Menu(
    Phrase("&File"),
    [
        Command("new", Phrase("New maze…"), making.new_maze, "Ctrl+N"),
        Command("random", Phrase("Random maze"), making.random_maze, "F4", short=Phrase("Random")),
        Command("generate", Phrase("Generate…"), making.choose_recipe, "Ctrl+G"),
        None,
        Command("open", Phrase("Open…"), opening.choose_file, "Ctrl+O"),
        Menu(Phrase("Open recent"), fill=_recent),
        Menu(Phrase("Example mazes"), [_example(example) for example in EXAMPLES]),
        Command(
            "reread",
            Phrase("Change how it was read…"),
            opening.read_again,
            when=lambda app: app.document.source and app.document.source.roles,
        ),
        None,
        Command("save", Phrase("Save"), saving.save, "Ctrl+S"),
        Command("save-as", Phrase("Save as…"), saving.save_as, "Ctrl+Shift+S"),
        Menu(
            Phrase("Export"),
            [
                *(_export(kind, with_route=False) for kind in EXPORTS),
                None,
                *(_export(kind, with_route=True) for kind in EXPORTS if kind.shows_route),
            ],
        ),
        None,
        Command("quit", Phrase("Quit"), saving.quit_app, "Ctrl+Q"),
    ],
)
