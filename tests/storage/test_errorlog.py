import platform
import re

from ratmaze_tk.storage.errorlog import log_error
from ratmaze_tk.version import VERSION


def test_errors_are_appended_with_time_versions_and_traceback(home):
    try:
        {}["粮仓"]
    except KeyError as error:
        log_error(error)
    assert log_error(ValueError("half a character: \ud800")) == home / "errors.log"
    first, second = (home / "errors.log").read_text("utf-8").split("=== ")[1:]
    assert re.match(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", first)
    for fact in (VERSION, platform.python_version(), "test_errorlog.py", "KeyError: '粮仓'"):
        assert fact in first
    assert "half a character" in second


def test_the_log_is_bounded_and_keeps_whole_new_entries(home):
    (home / "errors.log").write_bytes(b"x" * 300_000)
    for number in range(12):
        path = log_error(ValueError("鼠" * 100_000 + f" number {number}"))
        assert path.stat().st_size <= 256 * 1024
    log = path.read_text("utf-8")
    assert log.startswith("=== ")
    assert re.findall(r"number (\d+)", log) == ["5", "6", "7", "8", "9", "10", "11"]


def test_nowhere_to_write(blocked_home):
    assert log_error(ValueError()) is None
