import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest


@pytest.fixture
def home():
    return Path(os.environ["RATMAZE_HOME"])


@pytest.fixture
def blocked_home(home, monkeypatch):
    """A home that not even an administrator can write to, because a file is in its place."""
    blocked = home / "blocked"
    blocked.touch()
    monkeypatch.setenv("RATMAZE_HOME", str(blocked))
    return blocked


@pytest.fixture
def other_window(pytestconfig):
    """Runs a script in a real process, and returns once the script has printed a line."""
    processes = []

    def start(script, *arguments):
        command = [sys.executable, "-u", "-c", textwrap.dedent(script), *arguments]
        process = subprocess.Popen(
            command, cwd=pytestconfig.rootpath, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        processes.append(process)
        assert process.stdout.readline()
        return process

    yield start
    for process in processes:
        with process:
            process.kill()
