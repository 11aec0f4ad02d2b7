"""The classic game: six levels on one maze, each with less time."""

from dataclasses import replace

from ratmaze_tk.controller import play_texts
from ratmaze_tk.controller.modes.play import PlayMode
from ratmaze_tk.controller.screen import Banner, Panel
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.par import CLASSIC_LADDER, Ladder, fair_ladder


class ClassicMode(PlayMode):
    def ladder(self) -> Ladder:
        keep_classic = self.app.profile.settings.classic_times
        return CLASSIC_LADDER if keep_classic else fair_ladder(self.par)

    def welcome(self) -> Banner:
        how = tr("Steer the rat to the granary with the arrow keys")
        return Banner(tr("Press Enter to play"), (how,))

    def victory(self, summary: tuple[str, ...]) -> Banner:
        again = tr("Press Enter to play again, or F4 for a new maze")
        return Banner(tr("You win!"), (*summary, again))

    def panel(self) -> Panel:
        level = f"{self.game.level if self.game else 1} / {len(CLASSIC_LADDER)}"
        panel = play_texts.panel(self, tr("Classic game"), (tr("Level"), level))
        return replace(panel, text=self._about_times())

    def _about_times(self) -> str:
        if not self.shortest or self.par <= CLASSIC_LADDER[-1]:
            return ""
        ladder = self.game.ladder if self.game else self.ladder()
        if ladder == CLASSIC_LADDER:
            return tr("With the classic times, the last level allows less than par.")
        return tr(
            "This maze is long, so the times are stretched: from {first} down to {last}.",
            first=play_texts.seconds(ladder[0], 0),
            last=play_texts.seconds(ladder[-1], 0),
        )
