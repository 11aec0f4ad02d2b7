import pytest

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.conventions import (
    COURSES,
    choose_conventions,
    parse_directions,
    spell_directions,
)
from ratmaze_tk.model.errors import MazeError

CLOCKWISE = "R,DR,D,DL,L,UL,U,UR"


@pytest.mark.parametrize(
    "text",
    [
        "RDLU",
        "rdlu",
        "R, D, L, U",
        "ESWN",
        "ＲＤＬＵ",
        "东南西北",
        "右、下、左、上",
        "→↓←↑",
        "right down left up",
        "east,south,west,north",
    ],
)
def test_four_directions_as_people_type_them(text):
    assert [way.offset for way in parse_directions(text)] == [(0, 1), (1, 0), (0, -1), (-1, 0)]


@pytest.mark.parametrize(
    "text",
    [
        CLOCKWISE,
        "r rd d ld l lu u ru",
        "E,SE,S,SW,W,NW,N,NE",
        "→↘↓↙←↖↑↗",
        "东，东南，南，西南，西，西北，北，东北",
        "east south-east south southwest W NW N NE",
    ],
)
def test_eight_directions_as_people_type_them(text):
    assert spell_directions(parse_directions(text)) == CLOCKWISE


@pytest.mark.parametrize("text", ["", "RDL", "RDLUR", "RDLX", "R,D,L,UR", "R,D,L,U,DR", "1234"])
def test_an_order_names_each_direction_once(text):
    with pytest.raises(MazeError, match="such as RDLU"):
        parse_directions(text)


@pytest.mark.parametrize(
    ("keywords", "order"),
    [
        ({"directions": "RDLU", "moves": 8}, "R,D,L,U,DR,DL,UR,UL"),
        ({"directions": CLOCKWISE}, CLOCKWISE),
        ({"directions": CLOCKWISE, "moves": 4}, "RDLU"),
        ({"course": "leetcode", "moves": 4}, "DRLU"),
        ({"course": "leetcode", "directions": "ULDR"}, "U,L,D,R,DR,DL,UR,UL"),
    ],
)
def test_the_order_and_the_number_of_moves_combine(keywords, order):
    assert spell_directions(choose_conventions(**keywords).directions) == order


@pytest.mark.parametrize("course", COURSES)
def test_a_course_can_be_stored_as_plain_values(course):
    assert choose_conventions(**COURSES[course].to_keywords()) == COURSES[course]


def test_cells_in_nested_messages_follow_the_origin_and_other_numbers_do_not():
    inner = MazeError(Phrase("{cell} in line {line}", cell=(0, 4), line=2))
    assert str(COURSES["yan"].reworded(Phrase("{why}!", why=inner))) == "(1, 5) in line 2!"
    assert str(inner) == "(0, 4) in line 2"
