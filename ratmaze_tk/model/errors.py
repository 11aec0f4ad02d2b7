"""The one error that users are meant to see."""

from ratmaze_tk.i18n import Phrase


class MazeError(ValueError):
    """Bad input or a failed file operation. str() names the cause in the user's language."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self.message = message
