import os
import threading

import pytest

from ratmaze_tk.storage.drafts import Draft, Recovery, Slot
from tests.boards import board, room

MAZE = board("S.#/..G")


def named(name):
    return Draft(MAZE, name, None)


@pytest.fixture
def window():
    """Opens windows, and closes them after the test."""
    opened = []

    def open_one():
        opened.append(Recovery())
        return opened[-1]

    yield open_one
    for recovery in opened:
        recovery.close()


def leave(draft):
    recovery = Recovery()
    recovery.keep(draft)
    recovery.close()


def test_a_window_with_no_edits_writes_nothing(home, window):
    recovery = window()
    assert recovery.abandoned() is None
    recovery.discard()
    recovery.close()
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("maze", [MAZE, room(4096, 4096)], ids=["small", "largest"])
def test_a_draft_is_there_at_the_next_start(home, window, maze):
    draft = Draft(maze, "我的\n迷宫", home / "迷宫 作业" / "a.maze")
    leave(draft)
    assert window().abandoned() == draft


def test_a_discarded_draft_is_gone_even_if_it_was_being_written(window):
    recovery = window()
    for number in range(20):
        recovery.keep(named(str(number)))
    recovery.discard()
    recovery.close()
    assert window().abandoned() is None


def test_keeping_does_not_wait_for_the_disk_and_the_newest_wins(window, monkeypatch):
    begun, disk_ready, written = threading.Event(), threading.Event(), []

    def slow_write(_, draft):
        begun.set()
        disk_ready.wait(10)
        written.append(draft.name)

    monkeypatch.setattr(Slot, "write", slow_write)
    recovery = window()
    recovery.keep(named("a"))
    begun.wait(10)
    for name in "bcd":
        recovery.keep(named(name))
    assert written == []
    disk_ready.set()
    recovery.close()
    assert written == ["a", "d"]


def test_a_window_killed_in_the_middle_of_a_write(home, window, other_window):
    doomed = other_window("""
        import os, threading
        from ratmaze_tk.model.maze import Maze
        from ratmaze_tk.storage.drafts import Draft, Recovery

        def stall_on_the_second_write(_):
            if writing.is_set():
                input("half written\\n")
            writing.set()

        writing, os.fsync = threading.Event(), stall_on_the_second_write
        recovery = Recovery()
        recovery.keep(Draft(Maze.from_rows("S.#", "..G"), "whole", None))
        writing.wait()
        recovery.keep(Draft(Maze.from_rows("SG"), "half", None))
        threading.Event().wait()
    """)
    assert window().abandoned() is None
    assert len(list(home.rglob("*.tmp"))) == 1
    doomed.kill()
    doomed.wait()
    assert window().abandoned() == named("whole")
    assert list(home.rglob("*.tmp")) == []


def test_a_draft_that_is_taken_has_one_owner_and_lasts_until_replaced_or_discarded(window):
    leave(named("a"))
    first, second, third, fourth = (window() for _ in range(4))
    assert first.abandoned() == named("a")
    assert first.abandoned() is second.abandoned() is None
    first.close()
    assert second.abandoned() == named("a")
    second.keep(named("b"))
    second.close()
    assert third.abandoned() == named("b")
    third.discard()
    third.close()
    assert fourth.abandoned() is None


def test_several_drafts_come_back_newest_first(home, window):
    for slot, (name, age) in enumerate([("middle", 2), ("new", 1), ("old", 3)], 1):
        leave(named(name))
        os.utime(home / "drafts" / str(slot) / "draft", (10**9 - age, 10**9 - age))
    recovery, names = window(), []
    while draft := recovery.abandoned():
        names.append(draft.name)
        recovery.discard()
    assert names == ["new", "middle", "old"]


def test_taking_a_draft_does_not_lose_the_windows_own(window):
    leave(named("theirs"))
    recovery = window()
    recovery.keep(named("mine"))
    assert recovery.abandoned() == named("theirs")
    assert window().abandoned() == named("mine")


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (lambda data: data.replace(b"[2, 3]", b"[99999, 99999]"), "damaged"),
        (lambda data: data.replace(b"[0, 0]", b"[0, 2]"), "damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "newer"),
    ],
    ids=["empty", "cut short", "checksum", "huge", "start in a wall", "newer"],
)
def test_a_draft_that_cannot_be_used_is_set_aside(home, window, spoil, kind):
    leave(named("a"))
    file = home / "drafts" / "1" / "draft"
    spoilt = spoil(file.read_bytes())
    file.write_bytes(spoilt)
    recovery = window()
    assert recovery.abandoned() is None
    assert f"draft.{kind}-1" in str(*recovery.take_problems())
    leave(named("b"))
    assert file.with_name(f"draft.{kind}-1").read_bytes() == spoilt


def test_nowhere_to_write_is_reported_once(window, blocked_home):
    recovery = window()
    assert recovery.abandoned() is None
    for problems in (1, 0):
        recovery.keep(named("a"))
        recovery.close()
        assert len(recovery.take_problems()) == problems
