import pytest
from hypothesis import given, strategies

from ratmaze_tk.counting.big_numbers import digits, scientific


@given(strategies.integers(0, 10**4000))
def test_digits_agree_with_str(number):
    assert digits(number) == str(number)


def test_digits_go_beyond_the_limit_of_str():
    assert digits(10**30_000 // 7) == "142857" * 5000


@pytest.mark.parametrize(
    ("number", "down", "nearest", "up"),
    [
        (0, "0.0e0", "0.0e0", "0.0e0"),
        (7, "7.0e0", "7.0e0", "7.0e0"),
        (514, "5.1e2", "5.1e2", "5.2e2"),
        (996, "9.9e2", "1.0e3", "1.0e3"),
        pytest.param(10**5000 + 1, "1.0e5000", "1.0e5000", "1.1e5000", id="huge"),
    ],
)
def test_two_figures(number, down, nearest, up):
    assert [scientific(number, way) for way in ("down", "nearest", "up")] == [down, nearest, up]
