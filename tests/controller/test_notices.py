"""Every notice is seen, and a warning stays until it is dismissed or no longer true."""

from ratmaze_tk.storage.folders import config_folder, data_folder
from tests.boards import board


def dismiss_all(ui):
    seen = []
    while ui.screen.notice:
        seen.append(ui.screen.notice)
        ui.run("dismiss")
    return seen


def damage_profile(launch, tmp_path):
    """Have the app write its settings and its recent files, and spoil all that it wrote."""
    (path := tmp_path / "m.maze").write_text("S.G")
    ui = launch(path)
    ui.tap("T")
    ui.app.close()
    files = {*config_folder().glob("*.json"), *data_folder().glob("*.json")}
    for file in files:
        file.write_text("{")
    assert len(files) == 2
    return path, sorted(file.stem for file in files)


def test_each_damaged_file_is_reported_even_when_a_maze_is_opened(launch, tmp_path):
    path, names = damage_profile(launch, tmp_path)
    ui = launch(path)
    ui.tap("F3", "F2")
    assert ui.maze == board("S.G")
    notices = dismiss_all(ui)
    assert [notice.waiting for notice in notices] == [1, 0]
    assert all(any(name in notice.text for notice in notices) for name in names)


def paint(ui, cell):
    ui.drag(cell)
    ui.settle()
    return ui.screen.notice


def test_a_draft_warning_lasts_until_it_is_dismissed_or_untrue(ui):
    data_folder().mkdir(parents=True, exist_ok=True)
    obstacle = data_folder() / "drafts"
    obstacle.write_text("")  # unlike a read-only folder, this also stops an administrator
    ui.tap("F3", "0")
    warning = paint(ui, (1, 1))
    assert warning
    assert paint(ui, (1, 2)) == warning
    obstacle.unlink()
    assert paint(ui, (1, 3)) is None


def test_a_dismissed_warning_returns_only_after_it_has_ended(ui):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "drafts").write_text("")
    ui.tap("F3", "0")
    warning = paint(ui, (1, 1))
    assert dismiss_all(ui) == [warning]
    assert paint(ui, (1, 2)) is None
    ui.tap("Ctrl+Z", "Ctrl+Z")  # nothing is unsaved now, so no draft is needed
    assert paint(ui, (1, 1)) == warning
