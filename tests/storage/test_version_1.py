"""Files as version 1 wrote them. They must open for good: never edit them to make a test pass."""

from pathlib import Path

from ratmaze_tk.storage.drafts import Draft, Recovery
from ratmaze_tk.storage.profile import Profile, Settings
from ratmaze_tk.storage.records import Records, Run
from tests.boards import board

FILES = {
    "settings.json": b"""{"version": 1, "language": "zh", "theme": "contrast", "motion": false,
        "classic_times": true, "footprints": true, "ghost": false, "window_size": [1024, 600],
        "maximised": true, "large_text": true}""",
    "recent.json": rb'{"version": 1, "files": ["/mazes/\u8ff7\u5bab.maze", "/mazes/b.txt"]}',
    "campaign.json": b'{"version": 1, "stars": {"first": 3, "second": 1}}',
    "records/e065cb02e9e7503e9bfe4ff4ea5be161.json": b"""{"version": 1,
        "fastest": {"moves": "RLRD", "milliseconds": [100, 200, 300, 401]},
        "fewest": {"moves": "RD", "milliseconds": [500, 1500]},
        "fastest_assisted": {"moves": "RLRD", "milliseconds": [0, 1, 2, 3]},
        "fewest_assisted": {"moves": "RD", "milliseconds": [70, 80]}}""",
    "drafts/1/draft": b'{"version": 1, "name": "b", "path": "/mazes/b.maze", "size": [2, 2], '
    b'"start": [0, 0], "goal": [1, 1]}\n' + bytes.fromhex("7801636464600400000c0004"),
}


def test_version_1_files_open(home):
    for name, content in FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)
    profile, recovery, maze = Profile(), Recovery(), board("S./#G")
    assert profile.settings == Settings(
        language="zh",
        theme="contrast",
        motion=False,
        large_text=True,
        classic_times=True,
        footprints=True,
        ghost=False,
        window_size=(1024, 600),
        maximised=True,
    )
    assert profile.recent == (Path("/mazes/迷宫.maze"), Path("/mazes/b.txt"))
    assert [profile.stars(name) for name in ("first", "second", "third")] == [3, 1, 0]
    assert profile.records(maze) == Records(
        fastest=Run("RLRD", (0.1, 0.2, 0.3, 0.401)),
        fewest=Run("RD", (0.5, 1.5)),
        fastest_assisted=Run("RLRD", (0, 0.001, 0.002, 0.003), assisted=True),
        fewest_assisted=Run("RD", (0.07, 0.08), assisted=True),
    )
    assert recovery.abandoned() == Draft(maze, "b", Path("/mazes/b.maze"))
    recovery.close()
    assert profile.take_problems() == recovery.take_problems() == []
