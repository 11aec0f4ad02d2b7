"""The cards and the panel that tell a player how the game stands."""

from math import ceil, inf
from typing import TYPE_CHECKING

from ratmaze_tk.controller.screen import Banner, Panel
from ratmaze_tk.controller.ui import Table
from ratmaze_tk.i18n import Phrase, Plural, tr
from ratmaze_tk.model.game import Game, Phase
from ratmaze_tk.render.tiles import ROUTE_SAMPLE, WALK_SAMPLE
from ratmaze_tk.storage.records import Records, Run

if TYPE_CHECKING:
    from ratmaze_tk.controller.modes.play.play_mode import PlayMode

NOTHING = "–"
_AN_HOUR = 3600


def seconds(value: float, decimals: int = 1) -> str:
    if value >= _AN_HOUR:
        minutes, second = divmod(ceil(value), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{second:02}"
    figure = f"{value:,.{decimals}f}"
    return tr("{seconds} s", seconds=figure)


def steps(count: int) -> Phrase:
    return Plural("{n:,} step", "{n:,} steps", count)


def no_route_banner() -> Banner:
    reason = tr("Walls cut the rat off from the granary.")
    return Banner(tr("No route"), (reason, tr("F3 edits this maze, and F4 makes a new one.")))


def banner(mode: "PlayMode") -> Banner | None:
    game = mode.game
    if mode.no_route:
        return no_route_banner()
    if game is None:
        return mode.welcome() if mode.shortest else Banner(tr("Looking for a route…"))
    if game.phase is Phase.COUNTDOWN:
        return Banner(str(max(ceil(-game.elapsed(mode.now)), 1)))
    if game.phase is Phase.PAUSED:
        return Banner(tr("Paused"), (tr("Press Enter to continue"),))
    if game.phase is Phase.LEVEL_UP:
        level, allowed = game.level_number + 1, seconds(game.time_limits[game.level_number], 0)
        prompt = tr("Press Enter for level {level}: {time}", level=level, time=allowed)
        return Banner(tr("Level up!"), (*_summary(mode, game), prompt))
    if game.phase is Phase.WON:
        return mode.victory(_summary(mode, game))
    if game.over:
        title = tr("Time is up") if game.phase is Phase.TIMED_OUT else tr("You gave up")
        return Banner(title, (tr("Press Enter to try again"),))
    return None


def panel(mode: "PlayMode", title: str, *figures: tuple[str, str]) -> Panel:
    game, now = mode.game, mode.now
    limit = game.limit if game else mode.time_limits()[0] if mode.shortest else 0
    elapsed = max(game.elapsed(now), 0) if game else 0
    if limit == inf:
        clock, meter = (tr("No clock"), str(steps(len(game.moves) if game else 0))), None
    else:
        label = tr("Hurry!") if mode.alarm else tr("Time left")
        tenths = ceil(round((limit - elapsed) * 10, 6))  # so 0.0 shows only when time is up
        clock = label, seconds(tenths / 10) if limit else NOTHING
        meter = 1 - elapsed / limit if limit else 0
        figures += ((tr("Steps"), f"{len(game.moves) if game else 0:,}"),)
    best = mode.records.to_beat
    figures += (
        (tr("Par"), seconds(mode.par, 2) if mode.shortest else NOTHING),
        (tr("Best time"), _marked(seconds(best.seconds, 2), best) if best else NOTHING),
    )
    compared = game is not None and (game.arrived or game.over)
    legend = ((WALK_SAMPLE, tr("Your route")), (ROUTE_SAMPLE, tr("Shortest route")))
    first_button = "pause" if mode.ticking else "resume" if mode.phase is Phase.PAUSED else "go"
    return Panel(
        title,
        clock=clock,
        meter=meter,
        alarm=mode.alarm,
        figures=figures,
        legend=legend if compared else (),
        buttons=(first_button, "hint", "restart", "give-up"),
    )


def records_table(name: str, records: Records) -> Table:
    rows = [
        (_marked(label, run), seconds(run.seconds, 2), f"{run.steps:,}")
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


def _marked(text: str, run: Run) -> str:
    return tr("{record} (assisted)", record=text) if run.assisted else text


def _summary(mode: "PlayMode", game: Game) -> tuple[str, ...]:
    taken = len(game.moves)
    wasted = taken - (mode.shortest.steps if mode.shortest else taken)
    waste = tr("{wasted:,} wasted", wasted=wasted) if wasted else tr("none wasted")
    time = seconds(game.stopped_at, 2)
    line = tr("{time}, {steps}, {waste}", time=time, steps=steps(taken), waste=waste)
    return (line, tr("A new record!")) if mode.new_record else (line,)
