"""The View menu."""

from ratmaze_tk.controller.commands import Command, Menu, setting
from ratmaze_tk.i18n import LANGUAGES, Phrase
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.render.palettes import PALETTES


def _zoom(name: str, label: Phrase, keys: str, notches: int) -> Command:
    return Command(name, label, lambda app: app.camera.zoom(notches), keys, repeats=True)


def _look(direction: Direction, label: Phrase) -> Command:
    name, key = f"look-{direction.name.lower()}", f"Ctrl+{direction.name.title()}"
    return Command(name, label, lambda app: app.camera.page(*direction.offset), key, repeats=True)


def _theme(name: str) -> Command:
    return Command(
        f"theme-{name}",
        PALETTES[name].label,
        lambda app: app.change_settings(theme=name),
        checked=lambda app: app.profile.settings.theme == name,
    )


def _language(code: str | None, label: Phrase | str) -> Command:
    return Command(
        f"language-{code or 'system'}",
        label,
        lambda app: app.choose_language(code),
        checked=lambda app: app.profile.settings.language == code,
    )


MENU = Menu(
    Phrase("&View"),
    [
        _zoom("zoom-in", Phrase("Zoom in"), "+ = Ctrl++ Ctrl+=", 1),
        _zoom("zoom-out", Phrase("Zoom out"), "- Ctrl+-", -1),
        Command("fit", Phrase("Show the whole maze"), lambda app: app.camera.fit(), "Ctrl+0"),
        Menu(
            Phrase("Pan"),
            [
                _look(Direction.UP, Phrase("Pan up")),
                _look(Direction.DOWN, Phrase("Pan down")),
                _look(Direction.LEFT, Phrase("Pan left")),
                _look(Direction.RIGHT, Phrase("Pan right")),
            ],
        ),
        None,
        *map(_theme, PALETTES),
        None,
        setting("large_text", Phrase("Large text")),
        setting("motion", Phrase("Motion effects")),
        Menu(
            # In both languages, so that someone lost in the other one can find the way back.
            Phrase("Language / 语言"),
            [
                _language(None, Phrase("Follow the system")),
                *(_language(code, name) for code, name in LANGUAGES.items()),
            ],
        ),
    ],
)
