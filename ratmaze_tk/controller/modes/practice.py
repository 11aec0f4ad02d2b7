"""One run with no countdown and no time limit."""

from math import inf

from ratmaze_tk.controller import play_texts
from ratmaze_tk.controller.modes.play import PlayMode
from ratmaze_tk.controller.screen import Banner, Panel
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.game import Phase
from ratmaze_tk.model.par import Ladder


class PracticeMode(PlayMode):
    countdown = 0
    always_assisted = True

    def ladder(self) -> Ladder:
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
        return play_texts.panel(self, tr("Practice"))
