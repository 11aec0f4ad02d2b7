"""The program as a whole: the window's launch, languages, and awkward streams."""

import argparse
import errno
import io
import json
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from ratmaze_tk.cli import solve
from ratmaze_tk.cli.dispatch import SUBCOMMANDS
from ratmaze_tk.counting import ENGINE
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.version import VERSION
from tests.boards import room


@pytest.fixture
def window(monkeypatch):
    """Stands in for the window, and records how it is opened."""
    opened = []
    app = SimpleNamespace(run=lambda *how: opened.append(how) or 0, opened=opened)
    monkeypatch.setitem(sys.modules, "ratmaze_tk.view.window", app)
    return app


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_without_a_command_the_window_opens(ratmaze, window, saved):
    assert ratmaze().code == 0
    assert ratmaze("我的 迷宫.maze", "--lang", "zh").code == 0
    assert "only a.maze" in ratmaze(saved("SG"), saved("SG", "b.maze")).err
    assert window.opened == [(None, None), (Path("我的 迷宫.maze"), "zh"), (Path("a.maze"), None)]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["slove", "a.maze"], "not a command"),
        (["help"], "not a command"),
        (["--fast"], "--fast"),
        (["--lang=fr"], "fr"),
    ],
)
def test_a_slip_opens_no_window(ratmaze, window, arguments, said):
    code, _, err = ratmaze(*arguments)
    assert (code, said in err, window.opened) == (2, True, [])


def test_no_display_is_one_line(ratmaze, window):
    def refuse(*_):
        raise MazeError(Phrase("No display."))

    window.run = refuse
    assert ratmaze() == (2, "", "ratmaze: No display.\n")


@pytest.mark.parametrize("module", ["tkinter", "_tkinter"])
def test_no_tkinter_is_one_line(module):
    result = python(
        f"import sys; sys.modules['{module}'] = None\n"
        "from ratmaze_tk.__main__ import main; sys.exit(main())"
    )
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1
    assert "python3-tk" in result.stderr


def test_the_commands_need_neither_tkinter_nor_pillow():
    result = python(
        "import sys; sys.modules['tkinter'] = sys.modules['PIL'] = None\n"
        "from ratmaze_tk.cli.dispatch import run\n"
        "sys.exit(run(['generate', '-o', 'a.maze']) or run(['solve', 'a.maze', '--no-count']))"
    )
    assert result.returncode == 0, result.stderr


def test_the_version_names_the_counter(ratmaze):
    assert ratmaze("--version") == (0, f"Rat Maze {VERSION} (route counter: {ENGINE})\n", "")


def test_the_language_may_stand_anywhere_and_follows_the_system(ratmaze, saved, monkeypatch):
    command = "solve", saved("S#G")
    english, chinese = ratmaze(*command), ratmaze("--lang", "zh", *command)
    assert "粮仓" in chinese.out
    assert ratmaze(*command, "--lang=zh") == chinese
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert ratmaze(*command) == chinese
    assert ratmaze(*command, "--lang", "en") == english


@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "solve --help",
        "generate --help",
        "convert --help",
        "solve",
        "solve a --list",
        "solve a --fast",
        "solve a --json=1",
        "solve a --order x",
        "--fast",
    ],
)
def test_help_and_errors_in_chinese_have_no_english_left(ratmaze, arguments):
    _, out, err = ratmaze("--lang", "zh", *arguments.split())
    assert (out + err).startswith("用法：ratmaze ")
    assert not re.findall(r"\b(?:the|arguments?|options|error|expected|choice)\b", out + err)
    assert argparse.ArgumentParser("other").format_usage().startswith("usage")


@pytest.mark.parametrize(
    ("code_page", "sent_as"),
    [("cp936", "cp936"), ("cp1252", "utf-8"), ("cp950", "utf-8"), ("cp932", "utf-8")],
)
def test_chinese_survives_a_pipe(launch, code_page, sent_as):
    process = launch("solve", "-", "--lang", "zh", PYTHONIOENCODING=code_page)
    out, _ = process.communicate(b"S.G\n...\n")
    assert "共有 4 条路径" in out.decode(sent_as)


HOSTILE = "a\x1b[2J\x9b\x07\r\n\u202eb"


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", HOSTILE, "a.maze"],
        ["solve", HOSTILE, "--json"],
        ["solve", "a.maze", f"--{HOSTILE}"],
        ["solve", "a.maze", "--start", HOSTILE],
        ["solve", "a.maze", "--list", HOSTILE],
        ["convert", HOSTILE, "b.maze"],
        ["convert", "a.maze", f"{HOSTILE}/b.{HOSTILE}"],
        ["generate", "--style", HOSTILE],
        ["generate", "--code", HOSTILE],
        [HOSTILE, "a.maze"],
    ],
)
@pytest.mark.usefixtures("window")
def test_control_characters_are_spelt_out(ratmaze, saved, arguments):
    saved("SG")
    _, out, err = ratmaze(*arguments)
    assert r"\x9b\x07\r\n\u202eb" in err
    assert (out + err).replace("\n", "").isprintable()
    assert "\n" + r"\u202e" not in out


def test_control_characters_inside_a_file_do_not_reach_the_terminal(ratmaze, saved):
    _, out, err = ratmaze("solve", saved("S.\x9b./.\x7f.G"), "--wall", "\x1b")
    assert err
    assert (out + err).replace("\n", "").isprintable()


def test_opening_the_window_loads_no_subcommand():
    result = python(
        "import sys, types\n"
        "sys.modules['ratmaze_tk.view.window'] = types.SimpleNamespace(run=lambda *_: 0)\n"
        "from ratmaze_tk.__main__ import main; main(); print(*sys.modules)"
    )
    loaded = set(result.stdout.split())
    assert "ratmaze_tk.cli.dispatch" in loaded
    assert not loaded & {"argparse", "multiprocessing", "ratmaze_tk.formats", "ratmaze_tk.search"}


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_every_subcommand_is_listed_and_has_help(ratmaze, name):
    assert f"\n  {name} " in ratmaze("--help").out
    assert ratmaze(name, "--help").out.startswith(f"usage: ratmaze {name} ")


def test_a_name_that_the_code_page_lacks_is_escaped(launch):
    process = launch("solve", "迷.maze", "--json", PYTHONIOENCODING="cp1252")
    out, err = process.communicate()
    assert (process.returncode, json.loads(out)["file"]) == (2, "迷.maze")
    assert err.startswith(rb"\u8ff7.maze: ")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_an_endless_list_streams_and_ends_quietly_with_its_reader(launch, saved, flags):
    name = saved("/".join(room(20, 20).to_rows()))
    process = launch("solve", name, "--no-count", "--list", "all", *flags)
    assert len(process.stdout.read(100_000)) == 100_000
    process.stdout.close()
    assert (process.wait(30), process.stderr.read()) == (141, b"")


class FullDisk(io.BytesIO):
    def write(self, _data):
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("command", ["solve a.maze", "solve a.maze --json", "generate"])
def test_a_full_disk_is_a_message(ratmaze, saved, monkeypatch, command):
    saved("S#G")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", io.TextIOWrapper(FullDisk(), "utf-8"))
        code, _, err = ratmaze(*command.split())
    assert (code, err) == (2, "ratmaze: The output cannot be written: No space left on device.\n")


def test_endless_input_is_refused(ratmaze, monkeypatch):
    endless = SimpleNamespace(read=lambda size: b"#" * size)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=endless))
    code, _, err = ratmaze("solve", "-")
    assert (code, "too large" in err) == (2, True)


@pytest.mark.parametrize(
    ("error", "code", "err"),
    [(KeyboardInterrupt, 130, ""), (MemoryError, 2, "not enough memory")],
)
def test_ctrl_c_and_lack_of_memory_give_no_traceback(ratmaze, saved, monkeypatch, error, code, err):
    def fail(*_):
        raise error

    monkeypatch.setattr(solve, "SolveReport", fail)
    result = ratmaze("solve", saved("SG"))
    assert result.code == code
    assert err in result.err if err else result.err == ""


def test_a_program_without_streams_still_works():
    result = python(
        "import sys; sys.stdin = sys.stdout = sys.stderr = None\n"
        "from ratmaze_tk.cli.dispatch import run\n"
        "codes = [run(line.split()) for line in ('--help', 'generate', 'solve -', 'solve')]\n"
        "sys.exit(codes != [0, 0, 2, 2])"
    )
    assert result.returncode == 0
