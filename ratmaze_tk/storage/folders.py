"""Where the user's data lives. Asking for a folder does not create it."""

import os
from pathlib import Path

_APPLICATION = "RatMaze"


def data_folder() -> Path:
    """For records, progress, recent files, unsaved work and the error log."""
    import platformdirs  # late: most commands never ask for a folder

    return _chosen_home() or platformdirs.user_data_path(_APPLICATION, appauthor=False)


def config_folder() -> Path:
    """For settings."""
    import platformdirs

    return _chosen_home() or platformdirs.user_config_path(_APPLICATION, appauthor=False)


def _chosen_home() -> Path | None:
    home = os.environ.get("RATMAZE_HOME")
    return Path(home).absolute() if home else None
