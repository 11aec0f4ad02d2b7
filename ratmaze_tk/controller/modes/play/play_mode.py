"""What the classic game, practice and the campaign share: a rat to steer against a clock."""

from dataclasses import replace
from functools import partial
from math import ceil, inf

from ratmaze_tk.controller.modes.mode import Host, Mode
from ratmaze_tk.controller.modes.play.runner import Runner, ghost_sprite
from ratmaze_tk.controller.screen import Panel
from ratmaze_tk.controller.tasks import is_small
from ratmaze_tk.controller.wording import NO_FIGURE, no_route_banner, seconds, steps
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.game import COUNTDOWN, HINT_COST, Game, Phase
from ratmaze_tk.model.par import TimeLimits, par
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.scene import Banner, Scene, Sprite, SpriteKind
from ratmaze_tk.render.terrain import Terrain
from ratmaze_tk.render.tiles import ROUTE_SAMPLE, WALK_SAMPLE
from ratmaze_tk.render.viewport import Point
from ratmaze_tk.search.shortest import shortest_route
from ratmaze_tk.storage.records import Run

HINT_STEPS = 8
_WARNING_TIME = 3.0
_CELEBRATION_TIME = 1.4


def mark_assisted(text: str, run: Run) -> str:
    return tr("{record} (assisted)", record=text) if run.assisted else text


class PlayMode(Mode):
    """A game on the open level. Each kind supplies `time_limits`, `welcome`, `victory`, `panel`."""

    countdown = COUNTDOWN
    always_assisted = False

    def __init__(self, app: Host, begin: bool = False) -> None:
        super().__init__(app)
        self.runner: Runner | None = None
        self.shortest: Route | None = None
        self.par = inf
        self.no_route = False
        self.records = app.profile.records(self.maze)
        self.new_record = False
        self._begin_when_ready = begin
        self.ghost: Run | None = None
        self._hint: Route | None = None
        self._saw_footprints = False
        self._finished: Game | None = None  # the last arrival that was recorded
        self._celebration: float | None = None
        self._arrived_at = -inf
        self._hinting = self.new_task(self._show_hint)
        solving = self.new_task(self._solved)
        solving.compute(partial(shortest_route, self.maze), is_small(self.maze))

    def time_limits(self) -> TimeLimits:
        """The seconds allowed at each level."""
        raise NotImplementedError

    def welcome(self) -> Banner:
        """The card before the game."""
        raise NotImplementedError

    def victory(self, summary: tuple[str, ...]) -> Banner:
        """The card after the last level."""
        raise NotImplementedError

    @property
    def game(self) -> Game | None:
        return self.runner.game if self.runner else None

    @property
    def phase(self) -> Phase | None:
        return self.game.phase if self.game else None

    @property
    def ticking(self) -> bool:
        return bool(self.game and self.game.ticking)

    @property
    def under_way(self) -> bool:
        return bool(self.game and not self.game.over)

    @property
    def assisted(self) -> bool:
        return self.always_assisted or self._saw_footprints or bool(self.game and self.game.hints)

    @property
    def can_hint(self) -> bool:
        """Also while paused, since opening the menu pauses."""
        game = self.game
        if game is None or game.elapsed(self.now) < 0:
            return False
        already_shown = self._hint is not None and self._hint.start == game.rat
        return game.phase in (Phase.RUNNING, Phase.PAUSED) and not already_shown

    # Commands

    def proceed(self) -> None:
        """What Enter does: begin, resume, or take the next level."""
        if not (self.runner and self.under_way):
            self.begin()
        elif self.phase is Phase.PAUSED:
            self.runner.apply(Game.resume, self.now)
        elif self.phase is Phase.LEVEL_UP:
            self.runner.apply(Game.next_level, self.now)
            self._start_level()

    def begin(self) -> None:
        self._begin_when_ready = True
        if self.shortest:
            game = Game.begin(self.level, self.time_limits(), self.now, self.countdown)
            self.runner = Runner(game)
            self._start_level()

    def pause(self) -> None:
        if self.runner:
            self.tick()
            self.runner.apply(Game.pause, self.now)

    def give_up(self) -> None:
        if self.runner:
            self.runner.apply(Game.give_up, self.now)
            self.app.camera.zoom_back_out()

    def hint(self) -> None:
        if self.phase is Phase.PAUSED:
            self.proceed()
        if self.game and not self._hinting.alive:
            from_here = replace(self.maze, start=self.game.rat)
            self._hinting.compute(partial(shortest_route, from_here), is_small(self.maze))

    # Input

    def press(self, direction: Direction, repeat: bool) -> None:
        if self.runner and repeat:
            self.runner.key_input.keep_holding(direction)
        elif self.runner:
            self.runner.press(direction, self.now)
            self.tick()

    def release(self, direction: Direction) -> None:
        if self.runner:
            self.runner.release(direction, self.now)
            self.tick()

    def interrupt(self) -> None:
        if self.runner:
            self.runner.let_go()
            self.pause()

    def tick(self) -> None:
        if not self.runner:
            return
        now = self.now
        self.runner.advance(now)
        game = self.runner.game
        self._saw_footprints |= game.ticking and self.app.profile.settings.footprints
        if game is not self._finished and (game.arrived or game.phase is Phase.TIMED_OUT):
            self._finished = game
            self.app.camera.zoom_back_out()
            if game.arrived:
                self._arrived_at = now
                self.record(Run(game.moves, game.times, self.assisted))
        share = (now - self._arrived_at) / _CELEBRATION_TIME
        self._celebration = share if share < 1 and self.app.profile.settings.motion else None

    def leave(self) -> None:
        super().leave()
        self.app.camera.zoom_back_out()

    # Output

    @property
    def animating(self) -> bool:
        return self.ticking or self._celebration is not None

    @property
    def followed(self) -> Point | None:
        if self.runner and self.ticking:
            return self.runner.sprite(self.now, self.app.profile.settings.motion).at
        return None

    @property
    def alarm(self) -> bool:
        running = self.game if self.phase is Phase.RUNNING else None
        return running is not None and running.time_left(self.now) <= _WARNING_TIME

    def scene(self) -> Scene:
        banner = self._banner()
        if not self.runner:
            terrain = Terrain(self.maze, lantern=self.maze.start if self.app.fog else None)
            return replace(super().scene(), terrain=terrain, banner=banner, rulers=False)
        game, now, settings = self.runner.game, self.now, self.app.profile.settings
        sprites = [Sprite(SpriteKind.GRANARY, self.maze.goal)]
        if self.ghost and settings.ghost and game.phase is Phase.RUNNING and not self.app.fog:
            elapsed = game.elapsed(now)
            sprites.append(ghost_sprite(self.ghost, self.maze.start, elapsed, settings.motion))
        sprites.append(self.runner.sprite(now, settings.motion and self.animating))
        scene = Scene(self._terrain(game), tuple(sprites), banner=banner, rulers=False)
        return replace(scene, alarm=self.alarm, celebration=self._celebration)

    def game_panel(self, title: str, *figures: tuple[str, str]) -> Panel:
        """The clock, the figures and the buttons that every kind of game shows."""
        game, now = self.game, self.now
        limit = game.limit if game else self.time_limits()[0] if self.shortest else 0
        elapsed = max(game.elapsed(now), 0) if game else 0
        if limit == inf:
            clock, meter = (tr("No clock"), str(steps(len(game.moves) if game else 0))), None
        else:
            label = tr("Hurry!") if self.alarm else tr("Time left")
            tenths = ceil(round((limit - elapsed) * 10, 6))  # so 0.0 shows only when time is up
            clock = label, seconds(tenths / 10) if limit else NO_FIGURE
            meter = 1 - elapsed / limit if limit else 0
            figures += ((tr("Steps"), f"{len(game.moves) if game else 0:,}"),)
        best = self.records.to_beat
        figures += (
            (tr("Par"), seconds(self.par, 2) if self.shortest else NO_FIGURE),
            (tr("Best time"), mark_assisted(seconds(best.seconds, 2), best) if best else NO_FIGURE),
        )
        compared = game is not None and (game.arrived or game.over)
        legend = ((WALK_SAMPLE, tr("Your route")), (ROUTE_SAMPLE, tr("Shortest route")))
        first_button = "pause" if self.ticking else "resume" if self.phase is Phase.PAUSED else "go"
        return Panel(
            title,
            clock=clock,
            meter=meter,
            alarm=self.alarm,
            figures=figures,
            legend=legend if compared else (),
            buttons=(first_button, "hint", "restart", "give-up"),
        )

    def record(self, run: Run) -> None:
        """Keep a run that reached the granary."""
        before, self.records = self.records, self.app.profile.add_run(self.maze, run)
        self.new_record = self.records != before

    def _banner(self) -> Banner | None:
        game = self.game
        if self.no_route:
            return no_route_banner()
        if game is None:
            return self.welcome() if self.shortest else Banner(tr("Looking for a route…"))
        if game.phase is Phase.COUNTDOWN:
            return Banner(str(max(ceil(-game.elapsed(self.now)), 1)))
        if game.phase is Phase.PAUSED:
            return Banner(tr("Paused"), (tr("Press Enter to continue"),))
        if game.phase is Phase.LEVEL_UP:
            level, allowed = game.level_number + 1, seconds(game.time_limits[game.level_number], 0)
            prompt = tr("Press Enter for level {level}: {time}", level=level, time=allowed)
            return Banner(tr("Level up!"), (*self._summary(game), prompt))
        if game.phase is Phase.WON:
            return self.victory(self._summary(game))
        if game.over:
            title = tr("Time is up") if game.phase is Phase.TIMED_OUT else tr("You gave up")
            return Banner(title, (tr("Press Enter to try again"),))
        return None

    def _summary(self, game: Game) -> tuple[str, ...]:
        taken = len(game.moves)
        wasted = taken - (self.shortest.steps if self.shortest else taken)
        waste = tr("{wasted:,} wasted", wasted=wasted) if wasted else tr("none wasted")
        time = seconds(game.stopped_at, 2)
        line = tr("{time}, {steps}, {waste}", time=time, steps=steps(taken), waste=waste)
        return (line, tr("A new record!")) if self.new_record else (line,)

    def _terrain(self, game: Game) -> Terrain:
        if game.arrived or game.over:
            return Terrain(self.maze, route=self.shortest, walk=game.walk)
        return Terrain(
            self.maze,
            route=self._hint,
            footprints=game.walk if self.app.profile.settings.footprints else None,
            lantern=game.rat if self.app.fog else None,
            hidden=game.phase is Phase.PAUSED,
        )

    def _solved(self, shortest: Route | None) -> None:
        self.shortest, self.no_route = shortest, shortest is None
        if shortest:
            self.par = par(shortest)
        if self._begin_when_ready:
            self.begin()

    def _start_level(self) -> None:
        self._hinting.cancel()
        self.app.set_status(None)
        self.ghost = self.records.to_beat
        self._hint, self._celebration, self._arrived_at = None, None, -inf
        self._saw_footprints = self.new_record = False
        self.app.camera.zoom_in_to_play(self.maze.start)

    def _show_hint(self, route: Route | None) -> None:
        if route and self.runner and self.phase is Phase.RUNNING:
            self._hint = Route(route.start, route.moves[:HINT_STEPS])
            self.runner.apply(Game.pay_for_hint, self.now)
            if self.runner.game.limit < inf:
                self.app.set_status(Phrase("The hint cost {seconds:g} seconds.", seconds=HINT_COST))
