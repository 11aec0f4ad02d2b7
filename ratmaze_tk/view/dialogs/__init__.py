"""The dialogs. Files use the platform's own; the rest follow the theme and the language."""

from ratmaze_tk.view.dialogs.opener import TkDialogs

__all__ = ["TkDialogs"]
