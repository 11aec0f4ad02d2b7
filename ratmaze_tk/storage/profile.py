"""All that is remembered about the user: settings, recent files, records and campaign stars."""

import os
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path

from ratmaze_tk.i18n import LANGUAGES, Phrase
from ratmaze_tk.model.conventions import CLASSIC, Conventions, choose_conventions
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.storage.folders import config_folder, data_folder
from ratmaze_tk.storage.records import Records, Run, records_file
from ratmaze_tk.storage.store import Fields, Store, StoredFile, expect

THEMES = ("light", "dark", "contrast")

_LARGEST_WINDOW = 32767  # window systems count pixels in 16 bits
_MOST_RECENT = 8


@dataclass(frozen=True)
class Settings:
    """The user's choices. A new field is stored, and held to its default's type, with no more code.

    A `language` of None follows the system. `window_size` is (width, height) in pixels.
    """

    language: str | None = None
    theme: str = "light"
    motion: bool = True
    large_text: bool = False
    classic_times: bool = False
    footprints: bool = False
    ghost: bool = True
    window_size: tuple[int, int] | None = None
    maximised: bool = False
    sound: bool = True
    cat_preview: bool = True
    stage: str = ""  # the name of the campaign's level that was open last
    recipe: str = ""  # the code of the last generated maze, whose style and size are used again
    show_code: bool = True
    show_distances: bool = False
    show_parents: bool = False
    conventions: Conventions = CLASSIC

    def __post_init__(self) -> None:
        if self.language not in (None, *LANGUAGES) or self.theme not in THEMES:
            raise ValueError(f"unknown language or theme: {self.language!r}, {self.theme!r}")
        for field in fields(self):
            if field.default is not None:
                expect(type(field.default), getattr(self, field.name))
        if self.window_size is not None:
            width, height = self.window_size
            if not all(0 < expect(int, side) <= _LARGEST_WINDOW for side in (width, height)):
                raise ValueError(f"impossible window size: {self.window_size}")


class Profile:
    """One window's view of the files. It never raises: see `warning` and `take_problems`."""

    def __init__(self) -> None:
        self._store = Store()
        self._folder = data_folder()
        # Kept as plain fields, so that a value which only a later release knows stays in the file.
        self._settings_file: StoredFile[Fields] = StoredFile(
            config_folder() / "settings.json", {}, dict, dict
        )
        self._recent_file: StoredFile[tuple[Path, ...]] = StoredFile(
            self._folder / "recent.json", (), _decode_recent, _encode_recent
        )
        self._stars_file: StoredFile[dict[str, int]] = StoredFile(
            self._folder / "campaign.json", {}, _decode_stars, _encode_stars
        )
        self._settings = _decode_settings(self._store.read(self._settings_file))

    @property
    def settings(self) -> Settings:
        """As this window has them. Another window's changes show at the next start."""
        return self._settings

    def change_settings(self, settings: Settings) -> None:
        """Store only the values that have changed, so that other windows' choices stay."""
        before, after = _encode_settings(self._settings), _encode_settings(settings)
        changes = {name: new for name, new in after.items() if new != before[name]}
        self._settings = settings
        if changes:
            self._store.change(self._settings_file, lambda stored: stored | changes)

    @property
    def recent(self) -> tuple[Path, ...]:
        """Newest first."""
        return self._store.read(self._recent_file)

    def remember(self, path: Path) -> None:
        path = _absolute(path)
        self._store.change(
            self._recent_file, lambda paths: (path, *_without(path, paths))[:_MOST_RECENT]
        )

    def forget(self, path: Path) -> None:
        path = _absolute(path)
        self._store.change(self._recent_file, lambda paths: _without(path, paths))

    def records(self, maze: Maze) -> Records:
        return self._store.read(records_file(self._folder, maze))

    def add_run(self, maze: Maze, run: Run) -> Records:
        """Enter a finished run, and return the records after it."""
        return self._store.change(records_file(self._folder, maze), lambda best: best.with_run(run))

    def stars(self, name: str) -> int:
        """The most stars won on that campaign maze, or 0."""
        return self._store.read(self._stars_file).get(name, 0)

    def award_stars(self, name: str, stars: int) -> None:
        self._store.change(self._stars_file, lambda won: won | {name: max(won.get(name, 0), stars)})

    @property
    def warning(self) -> Phrase | None:
        """Why changes are not reaching the disk, for as long as that is so."""
        return self._store.warning

    def take_problems(self) -> list[Phrase]:
        """A notice for each file that has been set aside since the last call."""
        return self._store.take_problems()


def _encode_settings(settings: Settings) -> Fields:
    return vars(settings) | {"conventions": settings.conventions.to_keywords()}


def _decode_settings(stored: Fields) -> Settings:
    """A setting that is missing or unusable has its default. The others are not affected."""
    settings = Settings()
    for name, value in stored.items():
        with suppress(TypeError, ValueError):
            if name == "conventions":
                value = choose_conventions(**value)
            change: Fields = {name: tuple(value) if isinstance(value, list) else value}
            settings = replace(settings, **change)
    return settings


def _absolute(path: Path) -> Path:
    # Not resolve(), which would wait for a network drive that has gone.
    return Path(os.path.normpath(path.absolute()))


def _without(unwanted: Path, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    return tuple(path for path in paths if path != unwanted)


def _encode_recent(paths: tuple[Path, ...]) -> Fields:
    return {"files": [str(path) for path in paths]}


def _decode_recent(stored: Fields) -> tuple[Path, ...]:
    return tuple(Path(name) for name in expect(list, stored["files"])[:_MOST_RECENT])


def _encode_stars(won: dict[str, int]) -> Fields:
    return {"stars": won}


def _decode_stars(stored: Fields) -> dict[str, int]:
    return {name: expect(int, stars) for name, stars in expect(dict, stored["stars"]).items()}
