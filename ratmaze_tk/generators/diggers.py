"""Perfect mazes that are dug out of solid wall: one route, and only one, between any two rooms."""

from array import array

from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.generators.groups import Groups
from ratmaze_tk.generators.lattice import Lattice

RIGHT = 1


def backtracker(lattice: Lattice, dice: Dice) -> None:
    """Dig on at random; when stuck, go back to the last room that has a way on."""
    stack = array("I", [lattice.any_room(dice)])
    lattice.visit(stack[0])
    while stack:
        room = stack.pop()
        while moves := lattice.moves_to_unvisited(room):
            if len(moves) > 1:  # else there will be nothing to come back for
                stack.append(room)
            room = lattice.dig(room, dice.pick(moves))


def prim(lattice: Lattice, dice: Dice) -> None:
    """Grow outwards: of all the rooms next to what has been dug, join on any one."""
    frontier = [lattice.any_room(dice)]
    waiting = bytearray(lattice.is_room)
    waiting[frontier[0]] = False
    while frontier:
        room = dice.take(frontier)
        _join_on(lattice, dice, room)
        for move in lattice.moves:
            if waiting[neighbour := room + 2 * move]:
                waiting[neighbour] = False
                frontier.append(neighbour)


def kruskal(lattice: Lattice, dice: Dice) -> None:
    """Take the walls in random order, and break each that parts two groups of rooms."""
    cols = lattice.cols
    groups = Groups(len(lattice.cells) // 2)
    # The width is odd, so the cells with odd numbers are just those between two rooms.
    doors = array("I", filter(lattice.inside, range(1, len(lattice.cells), 2)))
    while doors:
        door = dice.take(doors)
        move = RIGHT if door // cols % 2 else cols
        if groups.join((door - move) // 2, (door + move) // 2):
            lattice.visit(door - move)
            lattice.dig(door - move, move)


def hunt(lattice: Lattice, dice: Dice) -> None:
    """Dig on at random; when stuck, hunt for the first room not yet dug and go on from there."""
    for room in lattice.rooms():  # one sweep does for all the hunts: no room behind it is left
        if lattice.unvisited[room]:
            _join_on(lattice, dice, room)
            while moves := lattice.moves_to_unvisited(room):
                room = lattice.dig(room, dice.pick(moves))


def sidewinder(lattice: Lattice, dice: Dice) -> None:
    """Cut each row into runs, and give each run one door to the row above."""
    for number, row in enumerate(lattice.rows_of_rooms()):
        run = []
        for room in row:
            lattice.visit(room)
            run.append(room)
            if room != row[-1] and (number == 0 or dice.chance(55)):
                lattice.dig(room, RIGHT)
            elif number > 0:
                lattice.dig(dice.pick(run), -lattice.cols)
                run = []


def eller(lattice: Lattice, dice: Dice) -> None:
    """Work row by row, knowing only which rooms of this row are joined through the rows above."""
    groups = Groups(lattice.cols // 2)
    for row in lattice.rows_of_rooms():
        last = lattice.goal in row
        for place, room in enumerate(row):
            lattice.visit(room)
            if room != row[-1] and (last or dice.chance(55)) and groups.join(place, place + 1):
                lattice.dig(room, RIGHT)
        if not last:
            groups = _dig_down(lattice, dice, row, groups)


def _join_on(lattice: Lattice, dice: Dice, room: int) -> None:
    """Visit a room through a door from any visited neighbour. The very first room has none."""
    if moves := lattice.moves_to_visited(room):
        lattice.flip(room + dice.pick(moves))
    lattice.visit(room)


def _dig_down(lattice: Lattice, dice: Dice, row: range, groups: Groups) -> Groups:
    """Give every group at least one door down, and return the groups of the row below."""
    below = Groups(len(row))
    for places in groups.members():
        certain = dice.pick(places)
        for place in places:
            if place == certain or dice.chance(25):
                lattice.dig(row[place], lattice.cols)
                below.join(place, certain)
    return below
