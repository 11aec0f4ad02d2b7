"""The three themes. Blue and orange carry the meaning, since all kinds of eye tell them apart."""

from dataclasses import dataclass

from ratmaze_tk.i18n import Phrase


@dataclass(frozen=True)
class Palette:
    """The colours of one theme: first the widgets', then the board's."""

    label: Phrase
    window: str
    field: str  # lists, entries and cards
    button: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    alarm: str
    table: str  # what the board lies on
    fog: str
    floor: str
    grid: str
    wall: str
    wall_face: str
    route: str
    walk: str
    visited: str
    frontier: str
    abandoned: str
    hot: str

    @property
    def is_dark(self) -> bool:
        """Whether text is light on a dark ground."""
        return int(self.window[1:3], 16) < 128


PALETTES = {
    "light": Palette(
        Phrase("Light"),
        window="#f0f0f0",
        field="#ffffff",
        button="#fcfcfc",
        border="#b9bec4",
        text="#1c242c",
        muted="#56616c",
        accent="#0b66a3",
        on_accent="#ffffff",
        alarm="#b83a00",
        table="#dfe3e4",
        fog="#aab3ba",
        floor="#f6eedb",
        grid="#b5b3a6",
        wall="#4f6d7a",
        wall_face="#344a55",
        route="#d55e00",
        walk="#0072b2",
        visited="#bcdcee",
        frontier="#f7c859",
        abandoned="#cfc9bc",
        hot="#3d8fc9",
    ),
    "dark": Palette(
        Phrase("Dark"),
        window="#262c35",
        field="#1a1f27",
        button="#363e4a",
        border="#505a68",
        text="#e9edf2",
        muted="#a9b3c0",
        accent="#6cbcf0",
        on_accent="#10151b",
        alarm="#ff9a62",
        table="#12161c",
        fog="#0a0c10",
        floor="#1e2530",
        grid="#3c4756",
        wall="#66798f",
        wall_face="#44536a",
        route="#f5a623",
        walk="#56b4e9",
        visited="#24496b",
        frontier="#8a6a14",
        abandoned="#373b42",
        hot="#1273c4",
    ),
    "contrast": Palette(
        Phrase("High contrast"),
        window="#000000",
        field="#000000",
        button="#000000",
        border="#ffffff",
        text="#ffffff",
        muted="#c8c8c8",
        accent="#ffff00",
        on_accent="#000000",
        alarm="#ffb000",
        table="#242424",
        fog="#484848",
        floor="#000000",
        grid="#707070",
        wall="#ffffff",
        wall_face="#d0d0d0",
        route="#ffff00",
        walk="#00e5ff",
        visited="#003a8c",
        frontier="#8a5a00",
        abandoned="#333333",
        hot="#0060ff",
    ),
}
