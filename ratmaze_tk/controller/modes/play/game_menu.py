"""The commands of the Game menu, the table of records, and How to play."""

from collections.abc import Callable
from functools import partial

from ratmaze_tk.controller.app import App, classic_document
from ratmaze_tk.controller.commands import Command, Items, LazyAction, Menu, in_mode, setting
from ratmaze_tk.controller.modes.play.classic_mode import ClassicMode, PracticeMode
from ratmaze_tk.controller.modes.play.game_mode import POINTER_TIP
from ratmaze_tk.controller.modes.play.play_mode import PlayMode, mark_run
from ratmaze_tk.controller.ui import Table
from ratmaze_tk.controller.wording import NO_FIGURE, seconds
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.game import HINT_COST, Phase
from ratmaze_tk.model.level import Thing

_open_campaign = LazyAction("modes.play.campaign_mode.open_campaign")
_in_game = partial(in_mode, PlayMode)


def _play_classic(app: App) -> None:
    """Play on the open maze or, if that belongs to another kind of game, on the classic one."""
    make = partial(ClassicMode, begin=True)
    if app.mode.brings_own_level:
        app.open(classic_document(), make)
    else:
        app.enter(make)


def _toggle_fog(app: App) -> None:
    app.fog = not app.fog


def _show_records(app: App) -> None:
    level = app.document.level
    records, timed = app.profile.records(level), not level.cells_with(Thing.CAT)
    rows = [
        (mark_run(label, run), seconds(run.seconds, 2) if timed else NO_FIGURE, f"{run.cost:,}")
        for label, run in (
            (tr("Best time"), records.fastest if timed else None),
            (tr("Fewest steps"), records.fewest),
            (tr("Best time"), records.fastest_assisted if timed else None),
            (tr("Fewest steps"), records.fewest_assisted),
        )
        if run
    ]
    table = Table(
        tr("Records: {name}", name=app.document.name),
        (tr("Record"), tr("Time"), tr("Steps")),
        rows or [(tr("No run has reached the granary yet."), "", "")],
        tr(
            "A run is assisted if it was practice, had a hint or footprints, or followed giving up."
        ),
    )
    app.ui.dialogs.show_table(table)


def _show_how_to_play(app: App) -> None:
    rows = [
        (tr("Keyboard"), tr("Tap an arrow key for one step. Hold it to run.")),
        (tr("Mouse or finger"), str(POINTER_TIP)),
        (tr("Crumbs"), tr("Eat every crumb, then go to the granary.")),
        (tr("Mud"), tr("Mud is slow: a 9 takes as long as nine steps.")),
        (tr("Doors"), tr("A key opens every door that has its shape.")),
        (tr("The cat"), tr("The cat takes two steps to your one, sideways first.")),
        ("", tr("Lure it behind a wall. To wait, press Space or tap the rat.")),
        (tr("Stars"), tr("One for arriving, one for the best solution, one for speed.")),
        ("", tr("With a cat, the third is for using no undo and no hint.")),
    ]
    headings = tr("The aim"), tr("Bring the rat to the granary.")
    stuck = tr("If you are stuck, ask for a hint.")
    app.ui.dialogs.show_table(Table(tr("How to play"), headings, rows, stuck, numeric=False))


def _kind_of_game(
    kind: str,
    label: Phrase,
    action: Callable[[App], object],
    keys: str,
    short: Phrase | None = None,
) -> Command:
    """A command that opens a kind of game, and is ticked while that is being played."""

    def is_current(app: App) -> bool:
        return isinstance(app.mode, PlayMode) and app.mode.kind == kind

    return Command(kind, label, action, keys, checked=is_current, short=short)


def _on_enter(
    name: str, label: Phrase, action: Callable[[PlayMode], object], keys: str = "Enter Space"
) -> Command:
    return _in_game(name, label, action, keys, lambda mode: mode.next_command == name)


def _can_resume(app: App) -> bool:
    playing = isinstance(app.mode, PlayMode) and app.mode.game
    return not playing and app.profile.bookmark is not None


def _has_run(app: App) -> bool:
    return isinstance(app.mode, PlayMode) and bool(app.mode.records.to_beat or app.mode.last_run)


HOW_TO_PLAY = Command("how-to-play", Phrase("How to play"), _show_how_to_play, "Shift+F1")

COMMANDS: Items = [
    _kind_of_game(
        "classic",
        Phrase("Play the classic game"),
        _play_classic,
        "F2",
        Phrase("Play"),
    ),
    _kind_of_game("campaign", Phrase("Campaign"), _open_campaign, "F8"),
    _kind_of_game(
        "daily", Phrase("Daily puzzle"), LazyAction("modes.play.daily_mode.open_daily"), "Ctrl+D"
    ),
    _kind_of_game(
        "endless", Phrase("Endless run"), LazyAction("modes.play.endless_mode.open_endless"), ""
    ),
    _kind_of_game(
        "practice",
        Phrase("Practise with no clock"),
        lambda app: app.enter(partial(PracticeMode, begin=True)),
        "F7",
        Phrase("Practice"),
    ),
    Command(
        "continue",
        Phrase("Go on from last time"),
        LazyAction("modes.play.resuming.resume_bookmark"),
        "Ctrl+R",
        _can_resume,
    ),
    None,
    Menu(
        Phrase("This game"),
        [
            _on_enter("go", Phrase("Start the game"), lambda mode: mode.begin()),
            _on_enter("next", Phrase("Next level"), lambda mode: mode.go_on()),
            _on_enter("again", Phrase("Play again"), lambda mode: mode.begin()),
            Command("levels", Phrase("All levels"), _open_campaign),
            None,
            _in_game(
                "wait",
                Phrase("Wait a turn"),
                PlayMode.wait,
                "Space .",
                lambda mode: mode.is_puzzle and mode.phase is Phase.RUNNING,
                short=Phrase("Wait"),
            ),
            _in_game(
                "undo-move",
                Phrase("Undo a move"),
                PlayMode.undo,
                "U Backspace",
                lambda mode: mode.game and mode.game.can_undo,
                short=Phrase("Undo"),
                repeats=True,
            ),
        ],
    ),
    _in_game(
        "pause",
        Phrase("Pause"),
        PlayMode.pause,
        "P Esc",
        lambda mode: mode.ticking and not mode.is_puzzle,
    ),
    _on_enter("resume", Phrase("Resume"), PlayMode.resume, "Enter P Esc Space"),
    _in_game("restart", Phrase("Restart"), lambda mode: mode.begin(), "R", lambda m: m.game),
    _in_game("give-up", Phrase("Give up"), PlayMode.give_up, "G", lambda mode: mode.under_way),
    _in_game(
        "hint",
        Phrase("Hint (costs {seconds:g} s)", seconds=HINT_COST),
        PlayMode.hint,
        "H",
        lambda mode: mode.can_hint,
        short=Phrase("Hint"),
    ),
    None,
    Menu(
        Phrase("Options"),
        [
            setting("footprints", Phrase("Footprints"), "T"),
            setting("ghost", Phrase("Ghost of the best run")),
            setting("cat_preview", Phrase("Show where the cat would go")),
            setting("classic_times", Phrase("Keep the classic times on long mazes")),
        ],
    ),
    Command("fog", Phrase("Fog"), _toggle_fog, checked=lambda app: app.fog),
    setting("sound", Phrase("Sound"), "M"),
    None,
    Command(
        "challenge",
        Phrase("Copy challenge…"),
        LazyAction("modes.play.challenge_mode.copy_challenge"),
        "Ctrl+Shift+C",
        _has_run,
        short=Phrase("Challenge…"),
    ),
    Command("records", Phrase("Records…"), _show_records),
]
