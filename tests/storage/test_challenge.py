import json
import textwrap
import zlib
from base64 import b64encode

import pytest
from hypothesis import given, strategies

from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import Level
from ratmaze_tk.storage.challenge import Challenge, read_challenge, write_challenge
from ratmaze_tk.storage.records import Run
from tests.boards import level, room

CHALLENGE = Challenge("小明", level("S3*G"), Run("RRR", (0.5, 0.75, 1), fog=True, mud=2))
FIELDS = {
    "name": "",
    "level": "S.G\n",
    "moves": "RR",
    "gaps": [5, 5],
    "assisted": False,
    "fog": False,
}


def code(version=1, **changes):
    packed = zlib.compress(json.dumps(FIELDS | changes).encode())
    return b"ratmaze-challenge-%d:%s." % (version, b64encode(packed))


def test_the_text_is_as_documented():
    assert read_challenge(code()) == Challenge("", level("S.G"), Run("RR", (0.005, 0.01)))


def test_it_survives_being_wrapped_and_quoted():
    lines = textwrap.wrap(write_challenge(CHALLENGE), 40)
    assert read_challenge("\r\n> ".join(["你好", *lines, "Bye."]).encode()) == CHALLENGE


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"level": "S#G\n"}, "does not win"),
        ({"moves": "RL"}, "does not win"),
        ({"level": "ratmaze 2\nS9G\n"}, "does not win"),
        ({"level": "ratmaze 2\nS.G*\n"}, "does not win"),
        ({"level": "ratmaze 2\nS.G@\n"}, "does not win"),
        ({"gaps": [5, -5]}, "damaged"),
        ({"gaps": [5, 10**400]}, "damaged"),
        ({"gaps": [5]}, "damaged"),
        ({"moves": "RX"}, "damaged"),
        ({"name": None}, "damaged"),
        ({"level": "迷宫"}, "damaged"),
        ({"version": 2}, "newer"),
        ({"name": "a" * 10**7}, "at most"),
        ({"moves": "RL" * 2500 + "RR", "gaps": [0] * 5002}, "at most"),
        ({"level": "\n".join(room(202, 202).to_rows())}, "at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_false_or_oversized_challenge_is_refused(changes, cause):
    with pytest.raises(MazeError, match=cause):
        read_challenge(code(**changes))


def test_a_level_that_is_too_large_is_not_written():
    with pytest.raises(MazeError, match="at most"):
        write_challenge(Challenge("", Level(room(202, 202)), CHALLENGE.run))


@given(strategies.data())
def test_a_changed_character_is_refused_or_changes_nothing(data):
    text = bytearray(write_challenge(CHALLENGE), "ascii")
    text[data.draw(strategies.integers(0, len(text) - 1))] = data.draw(strategies.integers(0, 255))
    try:
        found = read_challenge(bytes(text))
    except MazeError:
        return
    assert found == CHALLENGE
