"""The Watch menu."""

from collections.abc import Callable
from functools import partial

from ratmaze_tk.controller.commands import Command, Menu, in_mode
from ratmaze_tk.controller.modes.timeline import END, TimelineMode
from ratmaze_tk.controller.modes.watch_mode import WatchMode, compare_searches
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.search import ALGORITHMS


def _algorithm(number: int, name: str) -> Command:
    return Command(
        f"watch-{name}",
        ALGORITHMS[name].label,
        lambda app: app.enter(partial(WatchMode, algorithm=name)),
        f"Ctrl+{number}",
        checked=lambda app: isinstance(app.mode, WatchMode) and app.mode.algorithm.name == name,
    )


def _control(name: str, label: Phrase, key: str, action: Callable[[TimelineMode], None]) -> Command:
    return in_mode(TimelineMode, name, label, action, key, repeats=True)


def _step(name: str, label: Phrase, short: Phrase, key: str, by: int) -> Command:
    return in_mode(
        TimelineMode, name, label, lambda mode: mode.step(by), key, short=short, repeats=True
    )


MENU = Menu(
    Phrase("&Watch"),
    [
        Command(
            "watch",
            Phrase("Watch a search"),
            lambda app: app.enter(WatchMode),
            "F6",
            checked=lambda app: isinstance(app.mode, WatchMode),
            short=Phrase("Watch"),
        ),
        Menu(Phrase("Algorithm"), [_algorithm(*pair) for pair in enumerate(ALGORITHMS, 1)]),
        Command("compare", Phrase("Compare the searches…"), compare_searches, "F9"),
        None,
        in_mode(
            TimelineMode,
            "play-film",
            Phrase("Play or pause"),
            TimelineMode.toggle_playing,
            "Space Enter P",
        ),
        _step("step", Phrase("Step forward"), Phrase("Forward"), "Right", 1),
        _step("step-back", Phrase("Step back"), Phrase("Back"), "Left", -1),
        _control("skip", Phrase("Skip forward"), "PgDn", lambda mode: mode.skip(1)),
        _control("skip-back", Phrase("Skip back"), "PgUp", lambda mode: mode.skip(-1)),
        _control("to-start", Phrase("Go to the first step"), "Home", lambda mode: mode.scrub(0)),
        _control("to-end", Phrase("Go to the last step"), "End", lambda mode: mode.scrub(END)),
        None,
        _control("faster", Phrase("Faster"), "Up", lambda mode: mode.set_speed(mode.speed + 1)),
        _control("slower", Phrase("Slower"), "Down", lambda mode: mode.set_speed(mode.speed - 1)),
    ],
)
