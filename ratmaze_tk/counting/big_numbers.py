"""Huge counts. str() refuses an int of over 4300 digits, and float() one of over 308."""

import decimal
from collections.abc import Sequence
from functools import cache
from typing import Literal

Rounding = Literal["nearest", "down", "up"]

_ROUNDINGS = {
    "nearest": decimal.ROUND_HALF_UP,
    "down": decimal.ROUND_FLOOR,
    "up": decimal.ROUND_CEILING,
}
_SHORT_BITS = 2048


def product(factors: Sequence[int]) -> int:
    """The product, taken in pairs, which is far quicker than a running product for huge numbers."""
    while len(factors) > 1:
        pairs = [a * b for a, b in zip(factors[::2], factors[1::2], strict=False)]
        factors = [*pairs, *factors[2 * len(pairs) :]]
    return factors[0] if factors else 1


def digits(n: int) -> str:
    """Every digit of a count."""
    return str(_as_decimal(n))


def scientific(n: int, rounding: Rounding = "nearest") -> str:
    """Two figures, as in "5.1e68". Round a range outwards: its low end down, its high end up."""
    two_figures = decimal.Context(2, _ROUNDINGS[rounding], Emax=decimal.MAX_EMAX)
    return f"{two_figures.plus(_as_decimal(n)):.1e}".replace("+", "") if n else "0.0e0"


def _as_decimal(n: int) -> decimal.Decimal:
    """Converts by halves, since digit by digit takes quadratic time."""
    exact = decimal.Context(decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    @cache
    def two_to(bits: int) -> decimal.Decimal:
        return exact.power(2, bits)

    def convert(part: int, bits: int) -> decimal.Decimal:
        if bits <= _SHORT_BITS:
            return decimal.Decimal(part)
        half = bits // 2
        high, low = part >> half, part & ((1 << half) - 1)
        return exact.fma(convert(high, bits - half), two_to(half), convert(low, half))

    return convert(n, n.bit_length())
