"""The Game menu."""

from functools import partial

from ratmaze_tk.controller import opening
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Menu, in_mode, setting
from ratmaze_tk.controller.modes.play import play_texts
from ratmaze_tk.controller.modes.play.campaign_mode import CampaignMode
from ratmaze_tk.controller.modes.play.classic_mode import ClassicMode, PracticeMode
from ratmaze_tk.controller.modes.play.play_mode import PlayMode
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.game import HINT_COST, Phase


def _play_classic(app: App) -> None:
    app.enter(partial(ClassicMode, begin=True))


def _toggle_fog(app: App) -> None:
    app.fog = not app.fog


def _show_records(app: App) -> None:
    records = app.profile.records(app.document.maze)
    app.ui.dialogs.show_table(play_texts.records_table(str(app.document.name), records))


MENU = Menu(
    Phrase("&Game"),
    [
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
            opening.open_campaign,
            "F8",
            checked=lambda app: isinstance(app.mode, CampaignMode),
        ),
        None,
        in_mode(
            PlayMode,
            "go",
            Phrase("Start or continue"),
            lambda mode: mode.go_on(),
            "Enter Space",
            lambda mode: not (mode.ticking or mode.no_route),
            short=Phrase("Go"),
        ),
        in_mode(PlayMode, "pause", Phrase("Pause"), PlayMode.pause, "P Esc", lambda m: m.ticking),
        in_mode(
            PlayMode,
            "resume",
            Phrase("Resume"),
            PlayMode.go_on,
            "P Esc",
            lambda mode: mode.phase is Phase.PAUSED,
        ),
        in_mode(PlayMode, "restart", Phrase("Restart"), PlayMode.begin, "R", lambda m: m.game),
        in_mode(
            PlayMode, "give-up", Phrase("Give up"), PlayMode.give_up, "G", lambda m: m.under_way
        ),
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
    ],
)
