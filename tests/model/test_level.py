import pytest

from ratmaze_tk import MazeError
from ratmaze_tk.model.level import Item, Level, Thing
from tests.boards import board, level

CORRIDOR = board("S.#.G")


def test_a_level_is_plain_until_it_has_mud_diagonals_or_things():
    assert level("S.G").is_plain
    assert not any(x.is_plain for x in (level("S2G"), level("S*G"), level("S.G", diagonal=True)))


def test_equal_levels_compare_equal_however_they_were_spelled():
    items = Item((0, 1), Thing.CRUMB), Item((0, 3), Thing.CAT)
    assert Level(CORRIDOR, b"\1" * 5, items=items) == Level(CORRIDOR, items=items[::-1])


@pytest.mark.parametrize("costs", [b"\1\2", b"\1\0\1\1\1", b"\1\12\1\1\1"])
def test_each_cell_needs_a_cost_from_1_to_9(costs):
    with pytest.raises(MazeError, match="from 1 to 9"):
        Level(CORRIDOR, costs)


@pytest.mark.parametrize("cell", [(0, 0), (0, 2), (0, 3), (0, 4), (1, 0)])
def test_an_item_cannot_lie_on_an_end_a_wall_or_mud_nor_outside(cell):
    with pytest.raises(MazeError, match="free road cell"):
        Level(CORRIDOR, b"\1\1\1\5\1", items=(Item(cell, Thing.CRUMB),))


def test_there_is_one_cat_at_most():
    with pytest.raises(MazeError, match="only one cat"):
        level("S@@G")
