"""The Help menu."""

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Menu
from ratmaze_tk.controller.ui import Table
from ratmaze_tk.counting import ENGINE
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.version import VERSION


def _show_keys(app: App) -> None:
    from ratmaze_tk.controller.menus import MENU_BAR  # which includes this menu

    rows = [(tr("Steer the rat, or move the pen"), "↑ ↓ ← →  /  W A S D", "")]
    for menu in MENU_BAR:
        rows += [
            (str(command.label), " / ".join(command.key_labels[:2]), menu.title.partition("(")[0])
            for command in menu.commands()
            if command.keys
        ]
    mouse = tr("The mouse wheel zooms. Drag with the right button to look around.")
    table = Table(tr("Keys"), (tr("Command"), tr("Key"), tr("Menu")), rows, mouse, numeric=False)
    app.ui.dialogs.show_table(table)


def _show_about(app: App) -> None:
    app.ui.dialogs.tell(
        tr(
            "Rat Maze {version}\n\nA maze game, and a workbench that counts every route.\n"
            "Route counter: {engine}. Free software under the MIT licence.",
            version=VERSION,
            engine=ENGINE,
        )
    )


MENU = Menu(
    Phrase("&Help"),
    [
        Command("keys", Phrase("Keys"), _show_keys, "F1"),
        Command("about", Phrase("About Rat Maze"), _show_about),
    ],
)
