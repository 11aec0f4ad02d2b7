import pickle
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given, strategies

from ratmaze_tk.generators import STYLES, Recipe, fresh_seed, parse_size
from ratmaze_tk.model.errors import MazeError

sides = strategies.integers(5, 4096)
recipes = strategies.builds(
    Recipe,
    strategies.sampled_from(list(STYLES)),
    sides,
    sides,
    strategies.integers(0, 2**64 - 1),
    strategies.none() | strategies.integers(0, 100),
)


def test_the_default_is_the_classic_game():
    assert Recipe() == Recipe("classic", 20, 20, 0, STYLES["classic"].loops)
    assert next(iter(STYLES)) == "classic"


def test_a_recipe_is_a_value():
    recipe = Recipe("prim", 41, 41, 7)
    assert {recipe, pickle.loads(pickle.dumps(recipe)), replace(recipe, loops=None)} == {recipe}
    with pytest.raises(FrozenInstanceError):
        recipe.seed = 8


def test_a_code_names_loops_only_when_they_are_not_the_styles_own():
    assert Recipe("prim", 41, 61, 7, loops=0).code == "prim-41x61-7"
    assert Recipe("prim", 41, 61, 7, loops=25).code == "prim-41x61-7-25"
    assert Recipe(loops=0).code == "classic-20x20-0-0"


@given(recipes)
def test_a_code_gives_its_recipe_back(recipe):
    assert Recipe.from_code(recipe.code) == recipe


@pytest.mark.parametrize("text", [" PRIM-41X61-7\n", "prim-41×61-007", "ｐｒｉｍ－４１ｘ６１－７"])
def test_codes_as_people_type_them(text):
    assert Recipe.from_code(text) == Recipe("prim", 41, 61, 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a maze code"),
        ("prim-41x41", "such as prim-41x41-7"),
        ("prim-41x41--7", "not a maze code"),
        ("{prim}", "“{prim}” is not"),
        pytest.param("prim-9x9-" + "9" * 5000, "9…” is not a maze code", id="endless"),
        ("prism-41x41-7", "no style “prism”. The styles are: classic, backtracker"),
        ("prim-4x41-7", "from 5 to 4096"),
        ("prim-41x41-7-101", "from 0 to 100"),
    ],
)
def test_bad_codes(text, message):
    with pytest.raises(MazeError) as error:
        Recipe.from_code(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("field", "values", "message"),
    [
        ("rows", [4, 0, -1, 4097, "abc", 20.0], "from 5 to 4096"),
        ("cols", [4, 4097, None], "from 5 to 4096"),
        ("seed", [-1, 2**64, 1.5, "7", None], "from 0 to 18446744073709551615"),
        ("loops", [-1, 101, 0.5], "from 0 to 100"),
    ],
)
def test_bad_values_get_the_range(field, values, message):
    for value in values:
        with pytest.raises(MazeError, match=message):
            Recipe(**{field: value})


@pytest.mark.parametrize("text", ["20x30", "20X30", "20×30", "20*30", " 20 x 30 ", "２０＊３０"])
def test_sizes_give_rows_first(text):
    assert parse_size(text) == (20, 30)


@pytest.mark.parametrize("text", ["0", "-1", "abc", "", "0x0", "-1x20", "4x9", "9x4097", "9x9x9"])
def test_bad_sizes_get_the_range(text):
    with pytest.raises(MazeError, match="from 5 to 4096"):
        parse_size(text)


def test_fresh_seeds_are_short_and_differ():
    seeds = {fresh_seed() for _ in range(50)}
    assert len(seeds) > 40
    assert seeds <= set(range(1_000_000))
