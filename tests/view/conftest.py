import gc
import os
import shutil
import subprocess
import sys
from tkinter import filedialog

import pytest

from ratmaze_tk.view.window import Window
from tests.view.driver import Driver

_CLOSED = []  # kept for good: Tcl aborts if a later test's thread happens to free an interpreter


@pytest.fixture(scope="session")
def display():
    """A display for each test process if possible, so that none takes another's keys."""
    if sys.platform in ("win32", "darwin"):
        yield
    elif shutil.which("Xvfb"):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x600x24", "-dpi", "96"]
        command.append("-noreset")  # or it restarts whenever its last window closes
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with server, pytest.MonkeyPatch.context() as patch:
            patch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            yield
            server.terminate()
    else:
        assert os.environ.get("DISPLAY"), "The window tests need a display, or Xvfb."
        yield


@pytest.fixture
def launch(display, monkeypatch):
    monkeypatch.setattr(Window, "play_sound", lambda *_: None)
    drivers = []

    def start(*arguments, **options):
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
    _CLOSED.extend(drivers)
    gc.collect()
    gc.enable()  # the window had taken collection over
    assert not any(driver.errors for driver in drivers)


@pytest.fixture
def ui(launch):
    return launch()


@pytest.fixture
def file_choices(monkeypatch):
    """What the user picks in the platform's file dialogs, in order. () is Cancel."""
    choices = []
    for name in ("askopenfilename", "asksaveasfilename"):
        monkeypatch.setattr(filedialog, name, lambda **_: (c := choices.pop(0)) and str(c))
    return choices
