import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.storage.atomic import StorageError, stamp_of, write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "我的迷宫.maze"
    path.write_bytes(b"old")
    return path


def refusal(path, data=b"new"):
    with pytest.raises(StorageError) as caught:
        write_atomically(path, data)
    assert isinstance(caught.value, MazeError)
    assert str(path) in str(caught.value)
    return str(caught.value)


def assert_untouched(old):
    assert list(old.parent.iterdir()) == [old]
    assert old.read_bytes() == b"old"


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("data", [b"a\nb", [b"a", b"", b"\nb"]])
def test_bytes_or_chunks_replace_the_file(old, data):
    write_atomically(old, data)
    assert old.read_bytes() == b"a\nb"
    assert list(old.parent.iterdir()) == [old]


def test_the_old_file_stays_until_the_last_chunk(old):
    def chunks():
        yield b"x" * 100_000
        yield old.read_bytes()

    write_atomically(old, chunks())
    assert old.read_bytes().endswith(b"xold")


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (errno.ENOSPC, "disk is full"),
        (errno.EDQUOT, "disk is full"),
        (errno.EIO, os.strerror(errno.EIO)),
    ],
)
def test_a_failing_disk(old, monkeypatch, number, cause):
    monkeypatch.setattr(os, "fsync", failing(number))
    assert cause in refusal(old)
    assert_untouched(old)


@pytest.mark.parametrize("number", [errno.EACCES, errno.EROFS])
def test_a_read_only_folder_is_tried_once(old, monkeypatch, number):
    attempts = []
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda path, _: (attempts.append(path), failing(number)()))
        assert "folder is read-only" in refusal(old)
    assert len(attempts) == 1
    assert_untouched(old)


def test_a_read_only_file(old):
    old.chmod(stat.S_IREAD)
    assert "file is read-only" in refusal(old)
    assert_untouched(old)


def test_impossible_places(old):
    assert "folder does not exist" in refusal(old.parent / "gone" / "a.maze")
    assert "folder does not exist" in refusal(old / "a.maze")
    assert "name of a folder" in refusal(old.parent)
    assert "not allowed" in refusal(old.with_name("a\0b"))
    assert_untouched(old)


def test_an_interruption_leaves_nothing_behind(old):
    def chunks():
        yield b"half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_atomically(old, chunks())
    assert_untouched(old)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file that is open")
def test_a_file_that_another_program_has_open(old):
    with old.open("rb"):
        assert "Another program" in refusal(old)
    assert_untouched(old)


@posix_only
def test_the_longest_name(tmp_path):
    write_atomically(tmp_path / ("a" * 255), b"new")
    assert (tmp_path / ("a" * 255)).read_bytes() == b"new"
    assert "too long" in refusal(tmp_path / ("a" * 256))


@posix_only
def test_permissions_are_normal_at_first_and_then_kept(old):
    new = old.with_name("new")
    write_atomically(new, b"")
    assert new.stat().st_mode == old.stat().st_mode
    new.chmod(0o640)
    write_atomically(new, b"")
    assert stat.S_IMODE(new.stat().st_mode) == 0o640


@posix_only
def test_a_link_is_followed(old):
    link = old.with_name("link")
    link.symlink_to(old.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_output_that_the_shell_appends_to_a_file_is_appended(old, pytestconfig, name):
    old.with_name("link").symlink_to("/dev/stdout")
    command = [sys.executable, "-m", "ratmaze_tk", "generate", "--seed", "1", "-o"]
    with old.open("ab") as log:
        subprocess.run(
            [*command, old.parent / name], stdout=log, check=True, cwd=pytestconfig.rootpath
        )
    assert old.read_bytes().startswith(b"old" + b"#" * 20 + b"\n")


def test_a_file_named_like_a_descriptor_is_a_file(tmp_path):
    for content in (b"one", b"two"):
        write_atomically(tmp_path / "1", content)
    assert (tmp_path / "1").read_bytes() == b"two"


def test_a_drive_that_cannot_resolve_paths(old, monkeypatch):
    def fail(*_, **__):
        raise OSError(
            errno.EINVAL, "The volume does not contain a recognized file system", "", 1005
        )

    with monkeypatch.context() as patch:
        patch.setattr(os.path, "realpath", fail)
        patch.setattr(Path, "resolve", fail)
        write_atomically(old, b"new")
    assert old.read_bytes() == b"new"


def test_a_later_save_clears_what_a_killed_one_left_but_not_a_running_ones(old, other_window):
    script = """
        import os, pathlib, sys
        from ratmaze_tk.storage.atomic import write_atomically
        os.fsync = lambda _: input("half written\\n")
        write_atomically(pathlib.Path(sys.argv[1]), b"theirs")
    """
    slow = other_window(script, str(old))
    (temporary,) = old.parent.glob(".ratmaze-*.tmp")
    os.utime(temporary, (10**9, 10**9))
    write_atomically(old, b"new")
    assert temporary.exists()
    slow.kill()
    slow.wait()
    os.utime(temporary, (10**9, 10**9))
    write_atomically(old, b"new")
    assert list(old.parent.iterdir()) == [old]


def test_clearing_spares_a_file_just_begun_and_the_users_own(old):
    fresh, own = old.with_name(f".ratmaze-{'0' * 16}.tmp"), old.with_name(".ratmaze-notes.tmp")
    fresh.touch()
    own.touch()
    os.utime(own, (10**9, 10**9))
    write_atomically(old, b"new")
    assert set(old.parent.iterdir()) == {old, fresh, own}


def test_a_stamp_changes_with_its_file(old):
    before = stamp_of(old)
    assert stamp_of(old) == before
    write_atomically(old, b"newer")
    assert stamp_of(old) not in (before, None)
    assert stamp_of(old.with_name("gone")) is stamp_of(None) is None
