"""packaging/run.py on a machine that lacks things."""

import os
import subprocess
import sys

import pytest
from wine import copy_source


@pytest.fixture
def run(tmp_path):
    """Runs it in a new checkout, with no display, and no program on the path but our own."""
    checkout = copy_source(tmp_path / "迷宫 作业")

    def call(*arguments, **environment):
        environment |= {"PATH": str(tmp_path), "PYTHONPATH": str(tmp_path), "DISPLAY": ""}
        command = [sys.executable, checkout / "packaging" / "run.py", *arguments]
        options = {"cwd": tmp_path, "env": os.environ | environment, "text": True}
        return subprocess.run(command, capture_output=True, **options)

    return call


def test_it_needs_no_compiler_and_sets_up_only_once(run, tmp_path):
    first = run("--lang", "en", "--version")
    assert "(route counter: Python)" in first.stdout
    assert "Installing" in first.stderr
    (tmp_path / "shut.maze").write_text("S#G\n")
    second = run("solve", "shut.maze")
    assert (second.returncode, second.stderr) == (1, "")


@pytest.mark.parametrize(
    ("module", "arguments", "advice"),
    [("ensurepip", [], "python3-venv"), ("tkinter", ["test"], "python3-tk")],
)
def test_a_missing_part_of_python_is_one_line(run, tmp_path, module, arguments, advice):
    (tmp_path / f"{module}.py").write_text("raise ImportError")
    done = run(*arguments)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert advice in line


def test_xvfb_is_installed_or_else_asked_for(run, tmp_path):
    (line,) = run("test").stderr.splitlines()
    assert "xvfb package" in line
    for name in "apt-get", "sudo", "env":  # stand-ins, which refuse to install
        (tmp_path / name).write_text('#!/bin/sh\ncase "$*" in *xvfb) echo No rights; exit 1; esac')
        (tmp_path / name).chmod(0o755)
    assert run("test").stderr.endswith("xvfb package installed (No rights)\n")
