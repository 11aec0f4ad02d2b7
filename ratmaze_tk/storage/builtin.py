"""The mazes that come with the program."""

from contextlib import suppress
from dataclasses import dataclass

from ratmaze_tk.formats.maze_file import read_maze_file
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import Level
from ratmaze_tk.storage.resources import read_resource


@dataclass(frozen=True)
class BuiltIn:
    """`name` is the file's path within mazes/, without .maze."""

    name: str
    title: Phrase
    lesson: Phrase | None = None  # shown in place of its chapter's

    def read_level(self) -> Level:
        path = f"mazes/{self.name}.maze"
        with suppress(MazeError):
            if reading := read_maze_file(read_resource(path) or b""):
                return reading.level
        raise MazeError(Phrase("The built-in maze {path} is missing or damaged.", path=path))


@dataclass(frozen=True)
class Chapter:
    """A part of the campaign. `lesson` is the one line that teaches its new thing."""

    name: str
    title: Phrase
    lesson: Phrase
    levels: tuple[BuiltIn, ...]


EXAMPLES = (
    BuiltIn("classic", Phrase("The classic maze")),
    BuiltIn("no-route", Phrase("No route")),
    BuiltIn("one-route", Phrase("One route")),
    BuiltIn("two-routes", Phrase("Two routes")),
    BuiltIn("many-routes", Phrase("Many routes")),
    BuiltIn("pencil-and-paper", Phrase("Small enough for pencil and paper")),
    BuiltIn("open-room", Phrase("An open room")),
    BuiltIn("no-outer-wall", Phrase("No outer wall")),
    BuiltIn("oblong", Phrase("An oblong")),
    BuiltIn("island", Phrase("The island: following a wall fails")),
    BuiltIn("greedy-trap", Phrase("A trap for greedy search")),
    BuiltIn("three-roads", Phrase("Three roads: short, tempting and cheap")),
    BuiltIn("marsh", Phrase("Round the marsh")),
    BuiltIn("puddles", Phrase("Puddles: Dijkstra and A* by hand")),
    BuiltIn("big", Phrase("A big one, 101 × 101")),
)
"""The window opens on the first."""

CHAPTERS = (
    Chapter(
        "mazes",
        Phrase("Mazes"),
        Phrase("Find the way to the granary."),
        (
            BuiltIn("campaign/01-first-crumbs", Phrase("First steps")),
            BuiltIn("campaign/02-left-or-right", Phrase("Left or right?")),
            BuiltIn("campaign/03-snail-shell", Phrase("The cracked snail shell")),
            BuiltIn("campaign/04-so-near", Phrase("So near, so far")),
            BuiltIn("campaign/05-comb", Phrase("Grandmother's comb")),
            BuiltIn("campaign/06-swiss-cheese", Phrase("Holes in the cheese")),
            BuiltIn("campaign/07-looking-glass", Phrase("The looking-glass lies")),
            BuiltIn("campaign/08-floorboards", Phrase("Under the floorboards")),
            BuiltIn("campaign/09-onion", Phrase("Peeling the onion")),
            BuiltIn("campaign/10-farmhouse", Phrase("The farmhouse at midnight")),
            BuiltIn("campaign/11-sleeping-cat", Phrase("Don't wake the cat")),
            BuiltIn("campaign/12-four-fields", Phrase("Four fields")),
            BuiltIn("campaign/13-three-bridges", Phrase("Three bridges")),
            BuiltIn("campaign/14-great-granary", Phrase("The great granary")),
        ),
    ),
    Chapter(
        "crumbs",
        Phrase("Crumbs"),
        Phrase("Eat every crumb, then go to the granary."),
        (
            BuiltIn("campaign/15-trail", Phrase("A trail of crumbs")),
            BuiltIn("campaign/16-past-the-granary", Phrase("Past the granary")),
            BuiltIn("campaign/17-which-way-round", Phrase("Which way round?")),
            BuiltIn("campaign/18-figure-of-eight", Phrase("Figure of eight")),
            BuiltIn("campaign/19-nearest-can-wait", Phrase("The nearest can wait")),
            BuiltIn("campaign/20-four-pantries", Phrase("Four pantries")),
            BuiltIn("campaign/21-sweep-the-floor", Phrase("Sweep the floor")),
            BuiltIn("campaign/22-travelling-rat", Phrase("The travelling rat")),
        ),
    ),
    Chapter(
        "mud",
        Phrase("Mud"),
        Phrase("Mud is slow: a 9 takes as long as nine steps."),
        (
            BuiltIn("campaign/23-puddle", Phrase("Mind the puddle")),
            BuiltIn(
                "campaign/24-wade-in",
                Phrase("Wet feet are worth it"),
                Phrase("Shallow mud can be quicker than going round."),
            ),
            BuiltIn("campaign/25-ford", Phrase("Find the ford")),
            BuiltIn("campaign/26-stepping-stones", Phrase("Stepping stones")),
            BuiltIn("campaign/27-add-it-up", Phrase("Add it up")),
            BuiltIn("campaign/28-out-the-back", Phrase("Out the back")),
            BuiltIn("campaign/29-two-rivers", Phrase("Two rivers")),
            BuiltIn("campaign/30-great-marsh", Phrase("The great marsh")),
        ),
    ),
    Chapter(
        "keys",
        Phrase("Keys and doors"),
        Phrase("A key opens every door that has its shape."),
        (
            BuiltIn("campaign/31-lock-and-key", Phrase("Lock and key")),
            BuiltIn("campaign/32-short-cut", Phrase("The short cut")),
            BuiltIn("campaign/33-one-after-another", Phrase("One after another")),
            BuiltIn("campaign/34-spare-key", Phrase("The spare key")),
            BuiltIn("campaign/35-master-key", Phrase("The master key")),
            BuiltIn("campaign/36-fools-gold", Phrase("Fool's gold")),
            BuiltIn("campaign/37-front-or-back", Phrase("Front door or back?")),
            BuiltIn("campaign/38-the-keep", Phrase("The inner keep")),
        ),
    ),
    Chapter(
        "cat",
        Phrase("The cat"),
        Phrase("The cat takes two steps to your one, sideways first. Lure it behind a wall!"),
        (
            BuiltIn("campaign/39-behind-the-wall", Phrase("Behind the wall")),
            BuiltIn("campaign/40-false-start", Phrase("A false start")),
            BuiltIn(
                "campaign/41-wait-for-it",
                Phrase("Wait for it"),
                Phrase("Standing still is a move too: press Space, or tap the rat."),
            ),
            BuiltIn("campaign/42-walk-away", Phrase("Walk away")),
            BuiltIn("campaign/43-open-field", Phrase("The open field")),
            BuiltIn("campaign/44-two-corners", Phrase("Two corners")),
            BuiltIn("campaign/45-the-guard", Phrase("The guard")),
            BuiltIn("campaign/46-home-again", Phrase("Home again")),
            BuiltIn("campaign/47-long-way-round", Phrase("The long way round")),
            BuiltIn("campaign/48-five-traps", Phrase("Five traps")),
        ),
    ),
    Chapter(
        "together",
        Phrase("All together"),
        Phrase("Now the things meet. Plan first, then run."),
        (
            BuiltIn("campaign/49-muddy-key", Phrase("The muddy key")),
            BuiltIn("campaign/50-crumbs-in-mud", Phrase("Crumbs in the mud")),
            BuiltIn("campaign/51-locked-larder", Phrase("The locked larder")),
            BuiltIn(
                "campaign/52-no-cat-flap",
                Phrase("No cat flap"),
                Phrase("Doors always stop the cat, even when you have the key."),
            ),
            BuiltIn(
                "campaign/53-muddy-paws",
                Phrase("Muddy paws"),
                Phrase("Mud adds to your moves, but the cat still takes only two steps."),
            ),
            BuiltIn(
                "campaign/54-supper-with-the-cat",
                Phrase("Supper with the cat"),
                Phrase("Eat every crumb. The cat takes two steps to your one, sideways first."),
            ),
            BuiltIn("campaign/55-market-day", Phrase("Market day")),
            BuiltIn("campaign/56-harvest-home", Phrase("Harvest home")),
        ),
    ),
)

CAMPAIGN = tuple(level for chapter in CHAPTERS for level in chapter.levels)
"""In the order of play. Progress is saved by name, so the names must stay."""
