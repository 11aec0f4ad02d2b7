"""The user's choices, and their stored form."""

from dataclasses import dataclass, fields

from ratmaze_tk.i18n import LANGUAGES
from ratmaze_tk.storage.versioned import Fields, expect

THEMES = ("light", "dark", "contrast")

_LARGEST_WINDOW = 32767  # window systems count pixels in 16 bits


@dataclass(frozen=True)
class Settings:
    """A `language` of None follows the system. `window_size` is (width, height) in pixels."""

    language: str | None = None
    theme: str = "light"
    motion: bool = True
    large_text: bool = False
    classic_times: bool = False
    footprints: bool = False
    ghost: bool = True
    window_size: tuple[int, int] | None = None
    maximised: bool = False

    def __post_init__(self) -> None:
        if self.language not in (None, *LANGUAGES) or self.theme not in THEMES:
            raise ValueError(f"unknown language or theme: {self.language!r}, {self.theme!r}")
        for field in fields(self):
            if field.type is bool:
                expect(bool, getattr(self, field.name))
        if self.window_size is not None:
            width, height = self.window_size
            if not all(0 < expect(int, side) <= _LARGEST_WINDOW for side in (width, height)):
                raise ValueError(f"impossible window size: {self.window_size}")


def decode_settings(stored: Fields) -> Settings:
    """A setting that the file leaves out has its default."""
    known = {field.name: stored[field.name] for field in fields(Settings) if field.name in stored}
    if known.get("window_size") is not None:
        known["window_size"] = tuple(known["window_size"])
    return Settings(**known)
