import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import ratmaze_tk
from ratmaze_tk.cli.dispatch import run


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(ratmaze_tk.__file__).parent.parent), os.pathsep)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.fixture
def saved():
    """Writes rows that are joined by slashes to a file, and gives its name."""

    def save(drawing, name="a.maze"):
        Path(name).write_text(drawing.replace("/", "\n") + "\n", encoding="utf-8")
        return name

    return save


@pytest.fixture
def ratmaze(capsys):
    """Runs the command line in this process."""

    def call(*arguments):
        return Result(run(list(arguments)), *capsys.readouterr())

    return call


@pytest.fixture
def launch():
    """Starts the real program, with pipes of bytes."""
    started = []

    def start(*arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "ratmaze_tk", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **environment},
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
