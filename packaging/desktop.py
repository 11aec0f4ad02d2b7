"""A screen of our own, with a window manager, and a user's hands and eyes on it."""

import os
import subprocess
import time
from contextlib import ExitStack

from PIL import ImageGrab

PATIENCE = 90  # seconds; only a failure waits this long
DISPLAY_NUMBERS = range(70, 100)
XCLIP = "xclip", "-selection", "clipboard"


def wait_for(condition, what, patience=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {patience} s for {what}")
        time.sleep(0.05)
    return value


class Desktop:
    def __init__(self, size="1366x768"):
        self._size = size

    def __enter__(self):
        with ExitStack() as self._started:
            self.display = self._start_screen()
            self.environment = {**os.environ, "DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
            self._start("openbox", env=self.environment)
            wait_for(lambda: self._xdotool("get_num_desktops"), "the window manager")
            self._started = self._started.pop_all()
        return self

    def __exit__(self, *_):
        self._started.close()

    def titles(self):
        """Of the program windows on the screen, by their id."""
        listing = self._output("xprop", "-root", "_NET_CLIENT_LIST").partition("#")[2]
        windows = listing.replace(",", " ").split()
        return {window: self._xdotool("getwindowname", window) for window in windows}

    def focused_title(self):
        return self._xdotool("getactivewindow", "getwindowname")

    def press(self, *keys):
        for key in keys:  # down and up together, so that a slow machine sees no held key
            self._xdotool("key", "--delay", "0", key)

    def copy(self, data, kind="UTF8_STRING"):
        """xclip stays behind to hand it over, until something else is copied or the screen ends."""
        streams = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        command = [*XCLIP, "-target", kind]
        subprocess.run(command, input=data, env=self.environment, check=True, **streams)

    def clipboard(self):
        return self._output(*XCLIP, "-out")

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def _start_screen(self):
        for number in DISPLAY_NUMBERS:
            options = ["-screen", "0", f"{self._size}x24", "-nolisten", "tcp", "-noreset"]
            server = self._start("Xvfb", f":{number}", *options, "-displayfd", "1")
            if server.stdout.readline():  # it says when it is ready, or ends if the number is taken
                return f":{number}"
        raise OSError("Xvfb cannot be started")

    def _start(self, *command, env=None):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        process = self._started.enter_context(subprocess.Popen(command, env=env, **streams))
        self._started.callback(process.terminate)
        return process

    def _xdotool(self, *arguments):
        return self._output("xdotool", *arguments)

    def _output(self, *command):
        done = subprocess.run(command, env=self.environment, capture_output=True, timeout=PATIENCE)
        return done.stdout.decode(errors="replace").strip()
