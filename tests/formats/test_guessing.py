"""A guess is told, can be overridden, and gives way to a question when the evidence is level."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given, strategies

from ratmaze_tk.formats import AmbiguousError, FormatError, Hints, Role, parse
from ratmaze_tk.i18n import set_language
from ratmaze_tk.search.shortest import shortest_route
from tests.boards import board, scattered
from tests.formats.spelling import MOVED, RINGED, text

LEVEL = b"0 1 1 0\n0 0 1 1\n1 0 0 1\n1 1 0 0\n0 1 1 1\n"


def notes(typed, hints=None):
    return [str(note) for note in parse(typed.encode(), hints or Hints()).notes]


def test_a_sound_maze_file_needs_no_guess():
    reading = parse(b"\xef\xbb\xbfS.#\r\n..G \r\n\r\n")
    assert (reading.maze, reading.native, reading.notes) == (board("S.#/..G"), True, ())


@pytest.mark.parametrize("typed", [text(RINGED), "Title\n" + text(RINGED, "#.SG"), "s.#\n..g"])
def test_any_other_file_is_not_to_be_saved_over(typed):
    assert not parse(typed.encode()).native


def test_every_assumption_is_told():
    assert notes("Mine\n" + text(RINGED, "01", " ")) == [
        "These lines were not taken as rows of the maze: 1.",
        "Read “0” as wall and “1” as road.",
        "No start is marked, so it was put at (1, 1).",
        "No granary is marked, so it was put at (5, 7).",
    ]


def test_the_order_of_coordinates_is_told():
    told = notes("9 7\n1 3\n6 1\n" + text(RINGED))
    assert "Coordinates were read as (column, row), counted from 0." in told


def test_what_the_user_says_is_no_guess():
    hints = Hints("1", MOVED.start, MOVED.goal)
    reading = parse(text(RINGED).encode(), hints)
    assert (reading.maze, reading.notes) == (MOVED, ())


def test_the_goal_kept_is_the_nearest_by_route_not_as_the_crow_flies():
    typed = "G#S..G\n.#.###\n......"
    assert parse(typed.encode()).maze.goal == (0, 5)
    assert notes(typed) == ["Of the 2 goals, the nearest by route was kept: (0, 5)."]


@given(strategies.integers(0, 10**6), strategies.sampled_from(["10", "01"]))
def test_a_walled_maze_with_no_route_is_never_turned_inside_out(seed, symbols):
    inside = [
        row.replace("S", ".").replace("G", ".") for row in scattered(4, 7, 0.3, seed).to_rows()
    ]
    rows = ["S" + inside[0][1:], inside[1], "#" * 7, inside[2], inside[3][:-1] + "G"]
    maze = board("/".join(["#" * 9, *(f"#{row}#" for row in rows), "#" * 9]))
    assert parse(text(maze, symbols, " ").encode()).maze == maze


def test_a_textbook_maze_with_no_route_is_not_solved_by_reading_it_the_other_way():
    with pytest.raises(AmbiguousError) as asked:
        parse(b"0 0 1 0\n0 1 1 0\n1 1 0 0\n0 1 1 0\n")
    assert asked.value.guess.maze == board("S.#./.##./##../.##G")


@pytest.mark.parametrize("between", ["", " "])
def test_a_small_field_opens_although_inside_out_it_has_a_ring_with_two_doors(between):
    field = board("S#.../.#.#./...../.###./...#G")
    assert parse(text(field, "10", between).encode()).maze == field
    assert "Read “1” as wall and “0” as road." in notes(text(field, "10", between))


@pytest.mark.parametrize("symbols", ["10", "01"])
@pytest.mark.parametrize(
    "rows",
    [
        "S#.../.##../.#..G",
        "S..#.../.#.#.#./...#.../.###.#./...#.../.#.#.#./...#..G",
        "S..#../..##../.##.../##..#./#...../..#..G",
        "S..../..#../#####/...../....G",
    ],
)
def test_a_field_with_no_route_is_asked_about_whichever_digit_is_wall(rows, symbols):
    with pytest.raises(AmbiguousError) as asked:
        parse(text(board(rows), symbols, " ").encode())
    assert shortest_route(asked.value.guess.maze) is None


def test_a_small_blocked_maze_with_two_doors_is_not_taken_for_a_field():
    blocked = board("#S###/#..##/#####/#...#/###G#")
    assert parse(text(blocked).encode()).maze == blocked
    with pytest.raises(AmbiguousError):
        parse(text(blocked, "01").encode())


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("S  # \n## # \n   G \n", "The blanks at the end of every row were left out."),
        ("S,,,1,\n1,1,,1,\n,,,G,\n", "Empty columns beside the grid were left out."),
        (",S,,,1\n,1,1,,1\n,,,,G\n", "Empty columns beside the grid were left out."),
    ],
)
def test_a_blank_column_that_is_dropped_is_told(typed, told):
    assert parse(typed.encode()).maze == board("S..#/##.#/...G")
    assert told in notes(typed)


def test_symbols_are_listed_as_the_language_does():
    weighted = "S 1 1 1\n# # 2 2\nG 3 1 #"
    assert notes(weighted) == ["Read “#” as wall and “1”, “2” and “3” as road."]
    set_language("zh")
    assert notes(weighted) == ["已把“#”当作墙，“1”、“2”和“3”当作路。"]
    with pytest.raises(AmbiguousError, match="“0”和“1”"):
        parse(LEVEL)


def test_level_readings_are_asked_about_and_the_flag_confirms_the_guess():
    with pytest.raises(AmbiguousError, match="two ways") as asked:
        parse(LEVEL)
    error = pickle.loads(pickle.dumps(asked.value))
    assert error.flag == "--wall 1"
    assert parse(LEVEL, Hints("1")).maze == error.guess.maze == board("S##./..##/#..#/##../G###")


def test_roles_answer_the_question_either_way():
    roles = {"0": Role.WALL, "1": Role.ROAD}
    assert parse(LEVEL, Hints(roles=roles)).maze == board("#S.#/##../.##./..##/#..G")


def test_a_flag_beats_the_evidence_of_the_ring():
    typed = b"0 0 0 0 0\n0 S 1 E 0\n0 0 0 0 0"
    assert parse(typed).maze == board("#####/#S.G#/#####")
    assert parse(typed, Hints("1")).maze == board("...../.S#G./.....")


def test_an_unexplained_symbol_is_asked_about():
    typed = text(RINGED, "10", " ").replace("0", "7", 3)
    with pytest.raises(AmbiguousError, match=r"Line 2, cell \(1, 1\).*“7”"):
        parse(typed.encode())
    assert parse(typed.encode(), Hints("1")).maze == RINGED


def test_a_missing_end_is_asked_about():
    with pytest.raises(AmbiguousError, match="granary") as asked:
        parse(b"S..\n.#.\n...")
    assert asked.value.flag == "--goal 2,2"


def test_flags_move_marked_ends():
    assert parse(b"S.#\n..G", Hints(start=(1, 0))).maze == replace(board("S.#/..G"), start=(1, 0))


@pytest.mark.parametrize(
    ("hints", "cause"),
    [
        (Hints(start=(0, 0)), r"start at \(0, 0\) is in a wall"),
        (Hints(goal=(7, 0)), r"granary at \(7, 0\) is outside"),
        (Hints(start=(3, 1), goal=(3, 1)), r"both at \(3, 1\)"),
        (Hints("#"), "“#” is not in this maze"),
    ],
)
def test_a_flag_that_cannot_be_right(hints, cause):
    with pytest.raises(FormatError, match=cause):
        parse(text(RINGED).encode(), hints)


@pytest.mark.parametrize(
    ("rows", "wall"),
    [
        ("00000010/01011000/00111011/00000000", "0"),
        ("00001000/00000000/00001010/01100000/00100000/00000000/00000000", "1"),
        ("00001000/01100100/00000010/00000000", "0"),
        ("01001/01111/01111/01111/01111/00000", "1"),
        ("100011/101011/110001/111111", None),
        ("1011/1111/1001/1011/1011", "1"),
        ("110011/100011/101011/111111", None),
        ("111011/110010/111100/111001/000001/100111/111111", None),
        ("1111/1001/1001/1001/1101", "1"),
        ("1111/1101/1111/1101/1101", None),
        ("111110/110001/100001/111111", "0"),
    ],
)
def test_grids_near_a_threshold_of_the_ranking(rows, wall):
    """Moving any threshold either way changes one of these. None stands for a question."""
    typed = rows.replace("/", "\n").encode()
    if wall is None:
        with pytest.raises(AmbiguousError):
            parse(typed)
    else:
        assert parse(typed).roles[wall] is Role.WALL
