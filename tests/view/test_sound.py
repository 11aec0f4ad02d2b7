import io
import threading
import wave
from array import array
from itertools import pairwise
from queue import SimpleQueue

import pytest

from ratmaze_tk.view import sound
from ratmaze_tk.view.sound import EFFECTS, Speaker, synthesise


@pytest.mark.parametrize("name", EFFECTS)
def test_each_effect_is_short_and_quiet_and_does_not_click(name):
    with wave.open(io.BytesIO(synthesise(name))) as file:
        samples = array("h", file.readframes(file.getnframes()))
        assert 0.05 < len(samples) / file.getframerate() < 1.5
    assert 0.05 < max(map(abs, samples)) / 32768 < 0.15
    assert max(abs(samples[0]), abs(samples[-1])) < 50


def test_the_pitch_is_the_one_asked_for():
    samples = array("h", synthesise("go")[44:])
    rises = sum(a < 0 <= b for a, b in pairwise(samples))
    assert rises == pytest.approx(880 * 0.16, abs=2)


def test_a_slow_device_holds_nothing_up_and_late_effects_are_dropped():
    heard, finish = SimpleQueue(), threading.Event()
    speaker = Speaker(lambda: [lambda data: (heard.put(data), finish.wait())])
    speaker.play("count")
    assert heard.get(timeout=30) == synthesise("count")
    for name in ("go", "crumb", "win"):
        speaker.play(name)
    finish.set()
    assert heard.get(timeout=30) == synthesise("win")
    speaker.close()
    speaker.thread.join(30)
    assert not speaker.thread.is_alive()


@pytest.mark.filterwarnings("error")
def test_with_no_device_each_player_is_tried_once_and_then_there_is_silence(tmp_path):
    tried = []

    def no_device(data):
        tried.append(data)
        raise RuntimeError("Failed to play sound")

    speaker = Speaker(lambda: [lambda data: sound._run(str(tmp_path / "gone"), data), no_device])
    speaker.play("go")
    speaker.thread.join(30)
    speaker.play("win")
    assert (tried, speaker.thread.is_alive()) == ([synthesise("go")], False)
