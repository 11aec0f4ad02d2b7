from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st

from ratmaze_tk.model import editing
from ratmaze_tk.model.history import History
from ratmaze_tk.model.maze import ROAD, WALL
from tests.boards import board, mazes

cells = st.tuples(st.integers(-30, 30), st.integers(-30, 30))
sides = st.integers(5, 9)


def test_a_new_maze_has_the_classic_ends():
    maze = editing.blank(20, 20)
    assert (maze.start, maze.goal, maze.cells.count(ROAD)) == ((10, 10), (18, 18), 18 * 18)


@given(cells, cells)
def test_a_line_has_no_gap_and_no_detour(first, last):
    line = list(editing.line(first, last))
    assert (line[0], line[-1]) == (first, last)
    assert len(line) == abs(first[0] - last[0]) + abs(first[1] - last[1]) + 1
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(line))


@given(mazes(), st.lists(st.tuples(st.integers(-1, 6), st.integers(-1, 6))), st.integers(0, 1))
def test_painting_changes_just_the_cells_of_the_stroke(maze, stroke, value):
    after = editing.painted(maze, stroke, value, locked=False)
    for cell in product(range(maze.rows), range(maze.cols)):
        touched = cell in stroke and cell not in (maze.start, maze.goal)
        assert after.is_road(cell) == (value == ROAD if touched else maze.is_road(cell))


def test_fill_clear_and_invert_spare_the_ends_and_a_locked_ring():
    maze = board("#####/#S#.#/#..G#/#####")
    assert editing.filled(maze, WALL, locked=True) == board("#####/#S###/###G#/#####")
    assert editing.filled(maze, ROAD, locked=True) == board("#####/#S..#/#..G#/#####")
    assert editing.inverted(maze, locked=True) == board("#####/#S.##/###G#/#####")
    assert editing.inverted(maze, locked=False) == board("...../.S.#./.##G./.....")


def test_resizing_moves_the_outer_wall():
    maze = board("#####/#S#.#/#..G#/#####")
    assert editing.resized(maze, 5, 6) == board("######/#S#..#/#..G.#/#....#/######")


@given(mazes(12), sides, sides)
def test_any_maze_can_take_any_size(maze, rows, cols):
    resized = editing.resized(maze, rows, cols)
    assert (resized.rows, resized.cols) == (rows, cols)
    assert resized.has_outer_wall >= maze.has_outer_wall


@given(st.lists(mazes(), min_size=2, max_size=6, unique=True))
def test_undo_and_redo_retrace_every_change_of_any_size(versions):
    history = History()
    for before, after in pairwise(versions):
        history.record(before, after)
    for before, after in reversed(list(pairwise(versions))):
        assert history.undo(after) == before
    assert not history.can_undo
    for before, after in pairwise(versions):
        assert history.redo(before) == after


def test_a_new_change_ends_redo():
    history, first = History(), board("S..G")
    history.record(first, board("S#.G"))
    history.undo(board("S#.G"))
    history.record(first, board("S.#G"))
    assert not history.can_redo
