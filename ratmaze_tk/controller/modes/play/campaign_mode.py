"""A row of mazes, each run once against par. Finishing one opens the next."""

from dataclasses import replace
from functools import partial

from ratmaze_tk.controller import wording
from ratmaze_tk.controller.document import Document
from ratmaze_tk.controller.modes.mode import Host
from ratmaze_tk.controller.modes.play.play_mode import PlayMode
from ratmaze_tk.controller.screen import Listing, Panel
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.game import Phase
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.par import TimeLimits, fair_time_limits, stars
from ratmaze_tk.render.scene import Banner
from ratmaze_tk.storage.builtin import CAMPAIGN
from ratmaze_tk.storage.records import Run


def open_stage(app: Host, stage: int | None = None) -> None:
    """Open one of the campaign's mazes: by default, the first that is not finished."""
    stage = _furthest(_progress(app)) if stage is None else stage
    document = Document(Level(CAMPAIGN[stage].load()), CAMPAIGN[stage].title)
    app.open(document, partial(CampaignMode, stage=stage))


def _progress(app: Host) -> list[int]:
    return [app.profile.stars(stage.name) for stage in CAMPAIGN]


def _furthest(progress: list[int]) -> int:
    return progress.index(0) if 0 in progress else len(progress) - 1


class CampaignMode(PlayMode):
    """One stage of the campaign, with the list of stages in the panel."""

    def __init__(self, app: Host, stage: int) -> None:
        self._stage = stage
        self._progress = _progress(app)
        self._earned = 0
        super().__init__(app)

    def time_limits(self) -> TimeLimits:
        return fair_time_limits(self.par)[:1]

    def welcome(self) -> Banner:
        goal = tr("Three stars within {time}", time=wording.seconds(self.par, 2))
        if self.app.profile.settings.footprints:
            goal = tr("Footprints are on (T), so two stars is the most")
        return Banner(str(CAMPAIGN[self._stage].title), (goal, tr("Press Enter to play")))

    def victory(self, summary: tuple[str, ...]) -> Banner:
        if self.assisted:
            summary += (tr("Three stars need a run with no hint and no footprints"),)
        if self._is_last:
            again = tr("Press Enter to play again")
            return Banner(tr("Campaign complete!"), (*summary, again), self._earned)
        onward = tr("Press Enter for the next maze, or R to try again")
        return Banner(tr("You made it!"), (*summary, onward), self._earned)

    def record(self, run: Run) -> None:
        super().record(run)
        self._earned = stars(run.seconds, self.par, run.assisted)
        self.app.profile.award_stars(CAMPAIGN[self._stage].name, self._earned)
        self._progress = _progress(self.app)

    def proceed(self) -> None:
        if self.phase is Phase.WON and not self._is_last:
            self.choose(self._stage + 1)
        else:
            super().proceed()

    def press(self, direction: Direction, repeat: bool) -> None:
        if self.under_way or self.animating:  # a last, spare tap must not sweep the result away
            super().press(direction, repeat)
        elif not repeat and 0 <= (stage := self._stage + direction.offset[0]) < len(CAMPAIGN):
            self.choose(stage)

    def choose(self, row: int) -> None:
        if row > _furthest(self._progress):
            self.app.set_status(Phrase("Finish the earlier mazes first."))
        elif row != self._stage:
            open_stage(self.app, row)

    def panel(self) -> Panel:
        panel = self.game_panel(tr("Campaign"))
        if self.under_way:
            return panel
        heading = tr("Stars: {won} of {all}", won=sum(self._progress), all=3 * len(CAMPAIGN))
        listing = Listing(heading, tuple(map(self._row, range(len(CAMPAIGN)))), self._stage)
        return replace(panel, clock=None, meter=None, listing=listing, buttons=("go", "restart"))

    @property
    def _is_last(self) -> bool:
        return self._stage == len(CAMPAIGN) - 1

    def _row(self, stage: int) -> str:
        won = self._progress[stage]
        title = tr("Locked") if stage > _furthest(self._progress) else CAMPAIGN[stage].title
        return f"{'★' * won}{'☆' * (3 - won)}  {stage + 1}. {title}"
