"""Work that the user waits for: its progress, its result, its errors and Cancel."""

import multiprocessing
import time

import pytest

from ratmaze_tk.controller.command_table import COMMANDS
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError

LABEL = Phrase("Working…")


def answer():
    yield 0.5
    return 42


def stall():
    yield 0.25
    time.sleep(600)


def refuse():
    raise MazeError(Phrase("No route"))


@pytest.mark.parametrize("quick", [False, True])
def test_the_result_arrives_once(ui, quick):
    results = []
    ui.do(lambda app: app.wait_for(LABEL, answer, results.append, quick))
    assert ui.screen.status.busy != quick
    ui.settle()
    assert (results, ui.screen.status.busy) == ([42], False)


@pytest.mark.parametrize("quick", [False, True])
def test_an_error_is_shown_in_place_of_the_result(ui, quick):
    results = []
    ui.answers.append("OK")
    ui.do(lambda app: app.wait_for(LABEL, refuse, results.append, quick))
    ui.settle()
    assert (results, ui.dialogs.seen) == ([], ["No route"])


def test_progress_shows_and_cancel_ends_the_process(ui):
    results = []
    ui.do(lambda app: app.wait_for(LABEL, stall, results.append))
    ui.wait(lambda: ui.screen.status.progress == 0.25)
    assert (ui.status, ui.screen.status.button) == ("Working…", "cancel")
    enabled = {name for name, command in COMMANDS.items() if command.applies(ui.app)}
    assert enabled == {"cancel", "quit"}
    ui.tap("Esc")
    ui.settle()
    ui.wait(lambda: not multiprocessing.active_children())
    assert (results, ui.screen.status.busy) == ([], False)
