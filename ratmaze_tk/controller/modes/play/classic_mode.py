"""The classic game, and practice for it."""

from dataclasses import replace
from math import inf

from ratmaze_tk.controller import wording
from ratmaze_tk.controller.modes.play.play_mode import PlayMode
from ratmaze_tk.controller.screen import Panel
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.game import Phase
from ratmaze_tk.model.par import CLASSIC_TIME_LIMITS, TimeLimits, fair_time_limits
from ratmaze_tk.render.scene import Banner


class ClassicMode(PlayMode):
    """Six levels on one maze, each with less time."""

    def time_limits(self) -> TimeLimits:
        keep_classic = self.app.profile.settings.classic_times
        return CLASSIC_TIME_LIMITS if keep_classic else fair_time_limits(self.par)

    def welcome(self) -> Banner:
        how = tr("Steer the rat to the granary with the arrow keys")
        return Banner(tr("Press Enter to play"), (how,))

    def victory(self, summary: tuple[str, ...]) -> Banner:
        again = tr("Press Enter to play again, or F4 for a new maze")
        return Banner(tr("You win!"), (*summary, again))

    def panel(self) -> Panel:
        level = f"{self.game.level_number if self.game else 1} / {len(CLASSIC_TIME_LIMITS)}"
        panel = self.game_panel(tr("Classic game"), (tr("Level"), level))
        return replace(panel, text=self._about_times())

    def _about_times(self) -> str:
        if not self.shortest or self.par <= CLASSIC_TIME_LIMITS[-1]:
            return ""
        time_limits = self.game.time_limits if self.game else self.time_limits()
        if time_limits == CLASSIC_TIME_LIMITS:
            return tr("With the classic times, the last level allows less than par.")
        return tr(
            "This maze is long, so the times are stretched: from {first} down to {last}.",
            first=wording.seconds(time_limits[0], 0),
            last=wording.seconds(time_limits[-1], 0),
        )


class PracticeMode(PlayMode):
    """One run with no countdown and no time limit."""

    countdown = 0
    always_assisted = True

    def time_limits(self) -> TimeLimits:
        return (inf,)

    def welcome(self) -> Banner:
        return Banner(tr("Press Enter to play"))

    def victory(self, summary: tuple[str, ...]) -> Banner:
        again = tr("Press Enter to practise again, or F2 for the classic game")
        return Banner(tr("You made it!"), (*summary, again))

    @property
    def animating(self) -> bool:
        """With no clock to show, a resting rat needs no frames."""
        if self.runner and self.phase is Phase.RUNNING:
            ghost_runs = self.ghost and self.runner.game.elapsed(self.now) < self.ghost.seconds
            return bool(ghost_runs) or not self.runner.resting(self.now)
        return super().animating

    def panel(self) -> Panel:
        return self.game_panel(tr("Practice"))
