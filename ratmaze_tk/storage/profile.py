"""All that is remembered about the user: settings, recent files, records and campaign stars."""

import os
from dataclasses import asdict, replace
from pathlib import Path

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.storage.folders import config_folder, data_folder
from ratmaze_tk.storage.records import Records, Run, decode_records, encode_records, fingerprint
from ratmaze_tk.storage.settings import Settings, decode_settings
from ratmaze_tk.storage.store import Store, StoredFile
from ratmaze_tk.storage.versioned import Fields, expect

__all__ = ["Profile", "Settings"]

_MOST_RECENT = 8


class Profile:
    """One window's view of the files. Disk trouble never raises: see `take_problems`."""

    def __init__(self) -> None:
        self._store = Store()
        self._folder = data_folder()
        self._settings_file = StoredFile(
            config_folder() / "settings.json", Settings(), decode_settings, asdict
        )
        self._recent_file: StoredFile[tuple[Path, ...]] = StoredFile(
            self._folder / "recent.json", (), _decode_recent, _encode_recent
        )
        self._stars_file: StoredFile[dict[str, int]] = StoredFile(
            self._folder / "campaign.json", {}, _decode_stars, _encode_stars
        )
        self._settings = self._store.read(self._settings_file)

    @property
    def settings(self) -> Settings:
        """As this window has them. Another window's changes show at the next start."""
        return self._settings

    def change_settings(self, settings: Settings) -> None:
        """Store only what differs from `settings` so far, and leave other windows' choices."""
        before = asdict(self._settings)
        changes = {name: new for name, new in asdict(settings).items() if new != before[name]}
        self._settings = settings
        if changes:
            self._store.change(self._settings_file, lambda stored: replace(stored, **changes))

    @property
    def recent(self) -> tuple[Path, ...]:
        """Newest first."""
        return self._store.read(self._recent_file)

    def remember(self, path: Path) -> None:
        path = _in_full(path)
        self._store.change(
            self._recent_file, lambda paths: (path, *_without(path, paths))[:_MOST_RECENT]
        )

    def forget(self, path: Path) -> None:
        path = _in_full(path)
        self._store.change(self._recent_file, lambda paths: _without(path, paths))

    def records(self, maze: Maze) -> Records:
        return self._store.read(self._records_file(maze))

    def add_run(self, maze: Maze, run: Run) -> Records:
        """Enter a finished run, and return the records after it."""
        return self._store.change(self._records_file(maze), lambda best: best.with_run(run))

    def stars(self, name: str) -> int:
        """The most stars won on that campaign maze, or 0."""
        return self._store.read(self._stars_file).get(name, 0)

    def award_stars(self, name: str, stars: int) -> None:
        self._store.change(self._stars_file, lambda won: won | {name: max(won.get(name, 0), stars)})

    def take_problems(self) -> list[Phrase]:
        """What has gone wrong since the last call, for the user to read."""
        return self._store.problems.take()

    def _records_file(self, maze: Maze) -> StoredFile[Records]:
        # A file a maze: adding a run costs the same however many mazes have been played.
        path = self._folder / "records" / f"{fingerprint(maze)}.json"
        return StoredFile(path, Records(), decode_records, encode_records)


def _in_full(path: Path) -> Path:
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
