"""The commands of the Game menu, and the table of records."""

from functools import partial

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Items, in_mode, setting
from ratmaze_tk.controller.modes.play.campaign_mode import CampaignMode, open_stage
from ratmaze_tk.controller.modes.play.classic_mode import ClassicMode, PracticeMode
from ratmaze_tk.controller.modes.play.play_mode import PlayMode, mark_assisted
from ratmaze_tk.controller.saving import may_discard
from ratmaze_tk.controller.ui import Table
from ratmaze_tk.controller.wording import seconds
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.game import HINT_COST, Phase
from ratmaze_tk.storage.records import Records


def _play_classic(app: App) -> None:
    app.enter(partial(ClassicMode, begin=True))


def _open_campaign(app: App) -> None:
    if may_discard(app):
        open_stage(app)


def _toggle_fog(app: App) -> None:
    app.fog = not app.fog


def _show_records(app: App) -> None:
    records = app.profile.records(app.document.maze)
    app.ui.dialogs.show_table(_records_table(str(app.document.name), records))


def _records_table(name: str, records: Records) -> Table:
    rows = [
        (mark_assisted(label, run), seconds(run.seconds, 2), f"{run.steps:,}")
        for label, run in (
            (tr("Best time"), records.fastest),
            (tr("Fewest steps"), records.fewest),
            (tr("Best time"), records.fastest_assisted),
            (tr("Fewest steps"), records.fewest_assisted),
        )
        if run
    ]
    return Table(
        tr("Records: {name}", name=name),
        (tr("Record"), tr("Time"), tr("Steps")),
        rows or [(tr("No run has reached the granary yet."), "", "")],
        tr("A run is assisted if it was practice, or used a hint or footprints."),
    )


COMMANDS: Items = [
    Command(
        "classic",
        Phrase("Play the classic game"),
        _play_classic,
        "F2",
        checked=lambda app: isinstance(app.mode, ClassicMode),
        short=Phrase("Play"),
    ),
    Command(
        "practice",
        Phrase("Practise with no clock"),
        lambda app: app.enter(partial(PracticeMode, begin=True)),
        "F7",
        checked=lambda app: isinstance(app.mode, PracticeMode),
        short=Phrase("Practice"),
    ),
    Command(
        "campaign",
        Phrase("Campaign"),
        _open_campaign,
        "F8",
        checked=lambda app: isinstance(app.mode, CampaignMode),
    ),
    None,
    in_mode(
        PlayMode,
        "go",
        Phrase("Start or continue"),
        lambda mode: mode.proceed(),
        "Enter Space",
        lambda mode: not (mode.ticking or mode.no_route),
        short=Phrase("Go"),
    ),
    in_mode(PlayMode, "pause", Phrase("Pause"), PlayMode.pause, "P Esc", lambda m: m.ticking),
    in_mode(
        PlayMode,
        "resume",
        Phrase("Resume"),
        PlayMode.proceed,
        "P Esc",
        lambda mode: mode.phase is Phase.PAUSED,
    ),
    in_mode(PlayMode, "restart", Phrase("Restart"), PlayMode.begin, "R", lambda m: m.game),
    in_mode(PlayMode, "give-up", Phrase("Give up"), PlayMode.give_up, "G", lambda m: m.under_way),
    in_mode(
        PlayMode,
        "hint",
        Phrase("Hint (costs {seconds:g} s)", seconds=HINT_COST),
        PlayMode.hint,
        "H",
        lambda mode: mode.can_hint,
        short=Phrase("Hint"),
    ),
    None,
    setting("footprints", Phrase("Footprints"), "T"),
    Command("fog", Phrase("Fog"), _toggle_fog, checked=lambda app: app.fog),
    setting("ghost", Phrase("Ghost of the best run")),
    setting("classic_times", Phrase("Keep the classic times on long mazes")),
    None,
    Command("records", Phrase("Records…"), _show_records),
]
