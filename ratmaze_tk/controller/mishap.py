"""What happens after an error that nothing expected."""

from ratmaze_tk.controller.app import App
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.storage.errorlog import log_error


def report(app: App, error: BaseException) -> None:
    """Log it and say so. The document is untouched, and its edits are already backed up."""
    if isinstance(error, MazeError):
        return app.complain(error)
    lines = [tr("Something went wrong inside Rat Maze. Your maze is still open.")]
    lines.append(f"{type(error).__name__}: {error}".strip().splitlines()[-1][:300])
    if log := log_error(error):
        lines.append(tr("The details are in {path}", path=log))
    return app.ui.dialogs.tell("\n\n".join(lines))
