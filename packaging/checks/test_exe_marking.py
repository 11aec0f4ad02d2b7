"""Checking, stress testing and marking in the .exe, with programs that MinGW builds."""

import csv
import json
import shutil
import subprocess
import time

import pytest
from desktop import wait_for
from wine import windows_path

from tests.marking.students import C_BFS, NEVER_UP_C, PAUSING_C, changed

# It starts a copy of itself, which adds to a file for half a minute.
PARENT = r"""
#include <process.h>
#include <stdio.h>
#include <windows.h>
int main(int count, char **words) {
    wchar_t self[MAX_PATH];
    GetModuleFileNameW(NULL, self, MAX_PATH);
    if (count == 1) _wspawnl(_P_NOWAIT, self, L"child", L"child", NULL);
    for (int n = 0; n < 600; n++, Sleep(50))
        if (count > 1) {
            FILE *file = fopen("C:\\beat.txt", "a");
            fputc('.', file), fclose(file);
        }
}
"""
SOURCES = {
    "right": C_BFS,
    "pauses": PAUSING_C,
    "returns pause": changed(C_BFS, "    return 0;", '    return system("pause");'),
    "张三": NEVER_UP_C,
    "crashes": "int main(void) { return *(volatile int *)0; }",
    "floods": '#include <stdio.h>\nint main(void) { for (;;) printf("%9999d", 1); }',
    "parent": PARENT,
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    for name, source in SOURCES.items():
        command = ["x86_64-w64-mingw32-gcc", "-w", "-x", "c", "-", "-o", folder / f"{name}.exe"]
        subprocess.run(command, input=source.encode(), check=True)
    return folder


@pytest.fixture
def cli(windows_program, homework):
    return windows_program(homework / "RatMaze-cli.exe")


@pytest.fixture
def beat(wine):
    (file := wine.folder / "drive_c" / "beat.txt").unlink(missing_ok=True)
    return file


def has_stopped(beat):
    before = beat.read_bytes()
    time.sleep(1)
    return beat.read_bytes() == before


def scratch_folders(wine):
    return list(wine.folder.glob("drive_c/users/*/**/Temp/ratmaze-*"))


def test_a_class_is_marked(cli, wine, homework, built, beat):
    shutil.copytree(built, homework / "一班")
    (homework / "一班" / "source.cpp").write_text(C_BFS)
    assert cli.run("pack", "题目", "--count", "3", "--seed", "1", cwd=homework).returncode == 0
    options = "--json", "--time-limit", "3", "-o", "marks.csv", "--feedback", "pages"
    done = cli.run("mark", "题目", "一班", *options, cwd=homework)
    lines = {line["program"][3:]: line for line in map(json.loads, done.stdout.splitlines())}
    verdicts = {name: {case["verdict"] for case in line["cases"]} for name, line in lines.items()}
    assert verdicts == {
        "right.exe": {"correct"},
        "pauses.exe": {"correct"},
        "returns pause.exe": {"correct"},
        "张三.exe": {"correct", "missed-route"},
        "crashes.exe": {"crashed"},
        "floods.exe": {"output-limit"},
        "parent.exe": {"time-limit"},
        "source.cpp": {"not-compiled"},
    }
    assert "Dev-C++" in lines["source.cpp"]["cases"][0]["message"]
    assert has_stopped(beat)
    assert not scratch_folders(wine)
    with (homework / "marks.csv").open(encoding="utf-8-sig") as file:
        assert "张三.exe" in [row[0] for row in csv.reader(file)]
    assert b"data:image/png" in (homework / "pages" / "张三_exe.html").read_bytes()


def test_a_program_is_broken(cli, built):
    done = cli.run("stress", windows_path(built / "张三.exe"), "--json", "--seed", "1")
    report = json.loads(done.stdout)
    assert (done.returncode, report["verdict"]) == (1, "missed-route")
    assert report["maze"] == ["S#...", "...#G"]


def fill_in(exe, command, title, *paths):
    """Open a form, and paste each path into the next field: a Browse button lies between two."""
    exe.choose(command)
    exe.await_title(title)
    time.sleep(1)  # keys are lost for a moment after a window appears
    for path in paths:
        exe.desktop.copy(windows_path(path).encode())
        exe.desktop.press("Home", "shift+End", "ctrl+v")
        time.sleep(0.5)
        exe.desktop.press(*["Tab"] * (0 if path == paths[-1] else 2))
    exe.accept_dialog(title)


def test_a_teacher_does_it_all_from_the_menus(windows_program, wine, homework, built, beat):
    exe, pack, work = (
        windows_program(homework / "RatMaze.exe"),
        homework / "pack",
        homework / "work",
    )
    work.mkdir()
    for name in "pauses.exe", "张三.exe":
        shutil.copy(built / name, work)
    with exe.window():
        fill_in(exe, "make-pack", "Make a test pack", pack)
        wait_for((pack / "20.out").exists, "the pack")
        time.sleep(1)
        fill_in(exe, "mark", "Mark programs", pack, work)
        exe.await_title(r"张三\.exe, maze \d+ - Rat Maze")
        fill_in(exe, "save-feedback", "Write feedback pages", homework / "pages")
        wait_for((homework / "pages" / "张三_exe.html").exists, "the feedback")
        assert b"20 of 20" in (homework / "pages" / "pauses_exe.html").read_bytes()
        time.sleep(1)
        fill_in(exe, "stress", "Break my program", work / "张三.exe")
        exe.await_title("A maze that breaks your program - Rat Maze")
        fill_in(exe, "mark", "Mark programs", pack, built / "parent.exe")
        wait_for(beat.exists, "the child to start")
        exe.desktop.press("Escape")
        wait_for(lambda: has_stopped(beat) and not scratch_folders(wine), "Cancel to clean up")
