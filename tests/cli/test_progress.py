import sys
import threading

import pytest

from ratmaze_tk.cli import progress, streams
from ratmaze_tk.i18n import Phrase


@pytest.fixture
def terminal(capsys, monkeypatch):
    """Call it to make standard error a terminal."""
    return lambda: monkeypatch.setattr(sys.stderr, "isatty", lambda: True)


def test_work_that_cannot_say_how_far_it_is_shows_the_time(terminal, monkeypatch):
    terminal()
    written, ticked = [], threading.Event()
    monkeypatch.setattr(progress, "_TICK", 0.001)
    monkeypatch.setattr(streams, "write_error", lambda text: (written.append(text), ticked.set()))
    with progress.progress_line(Phrase("Solving…")):
        assert ticked.wait(60)
    assert written[0].startswith("\r\rSolving… ")
    assert written[0].endswith(" s")
    assert written[-1].isspace()


@pytest.mark.parametrize(
    "command", ["pack week --count 3", "sheet -o a.pdf --count 2 --difficulty easy"]
)
def test_a_share_shows_on_a_terminal_and_never_in_a_pipe(command, ratmaze, terminal):
    assert "\r" not in "".join(ratmaze(*command.split())[1:])
    terminal()
    code, out, err = ratmaze(*command.replace("week", "next").split())
    assert code == 0
    assert "%\r" in err
    assert "\r" not in out
