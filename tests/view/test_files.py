import ctypes
import io
import sys

import pytest
from PIL import Image

import ratmaze_tk
from ratmaze_tk.storage.folders import data_folder
from tests.boards import board
from tests.view.driver import CAPS_LOCK, CONTROL, click, widgets


def edited(ui):
    ui.tap("F3")
    ui.drag((1, 1))
    assert ui.root.title().startswith("*")
    return ui.maze


def test_edit_save_and_reopen(ui, file_choices, tmp_path):
    maze, path = edited(ui), tmp_path / "我的 迷宫 [exit] $x {.maze"
    file_choices += [path, path]
    ui.tap("^s")
    assert ui.root.title() == f"{path.name} - Rat Maze"
    assert path.read_text().split() == maze.to_rows()
    ui.tap("F4")
    assert ui.maze != maze
    ui.tap("^o")
    assert ui.maze == maze
    ui.tap("F4")
    ui.choose("File", "Open recent", 0)
    assert ui.maze == maze


@pytest.mark.parametrize(
    "leave",
    [
        lambda ui: ui.tap("F4"),
        lambda ui: ui.tap("F8"),
        lambda ui: ui.tap("^q"),
        lambda ui: ui.root.tk.call(ui.root.protocol("WM_DELETE_WINDOW")),
        lambda ui: ui.choose("File", "Example mazes", "One route"),
        lambda ui: (ui.window.copy("S.G"), ui.tap("^v")),
    ],
)
def test_nothing_drops_an_edit_unasked(ui, file_choices, leave):
    maze = edited(ui)
    file_choices.append(())
    for answer in ("Cancel", "Save"):  # and the file dialog is cancelled
        ui.answers.append(click(answer))
        leave(ui)
        assert (ui.maze, ui.closed, len(ui.answers)) == (maze, False, 0)
    ui.answers.append(click("Don't save"))
    leave(ui)
    assert ui.closed or ui.maze != maze


def test_a_random_maze_shows_its_seed_and_is_not_unsaved_work(ui):
    ui.tap("F4", "F4")
    seed = ui.app.document.recipe.seed
    assert f"Seed {seed}" in ui.status
    assert ui.status.endswith("Save")
    assert ui.maze == ratmaze_tk.generate(seed=seed)


def test_a_bad_file_is_named_with_line_and_cause_and_the_maze_stays(ui, file_choices, tmp_path):
    maze, path = edited(ui), tmp_path / "bad.maze"
    path.write_text("#####\n#S.G#\n#..#\n#####\n")
    file_choices += [path, tmp_path / "vanished.maze"]
    ui.answers += [click("OK")] * 2
    ui.tap("^o", "^o")
    assert "line 3" in ui.dialogs_seen[0].lower()
    assert "no such file" in ui.dialogs_seen[1]
    assert ui.maze == maze


def test_a_failed_save_keeps_the_edit(ui, file_choices, tmp_path):
    edited(ui)
    file_choices.append(tmp_path / "gone" / "a.maze")
    ui.answers += [click("Save"), click("OK")]
    ui.tap("^q")
    assert not ui.closed
    assert ui.root.title().startswith("*")


def test_opening_the_same_file_after_saving_into_it_shows_what_was_saved(opened, file_choices):
    ui = opened(board("S../.../..G"))
    maze = edited(ui)
    file_choices.append(ui.app.document.path)
    ui.answers.append(click("Save"))
    ui.tap("^o")
    assert ui.maze == maze == ratmaze_tk.read(ui.app.document.path)


def test_caps_lock_does_not_turn_save_into_save_as(opened):
    ui = opened(board("S../.../..G"))
    edited(ui)
    ui.down("S", CONTROL | CAPS_LOCK)
    assert not ui.app.document.unsaved


def test_saving_asks_before_it_overwrites_someone_elses_change(opened):
    ui = opened(board("S../.../..G"))
    edited(ui)
    ui.app.document.path.write_text("S.G")
    ui.answers += [click("Cancel"), click("Overwrite it")]
    ui.tap("^s")
    assert ui.app.document.path.read_text() == "S.G"
    ui.tap("^s", "^s")
    assert ui.app.document.path.read_text().split() == ["S..", ".#.", "..G"]


def test_saving_under_a_pictures_name_exports_a_picture(ui, file_choices, tmp_path):
    edited(ui)
    file_choices.append(path := tmp_path / "plan.PNG")
    ui.tap("^s")
    assert path.read_bytes().startswith(b"\x89PNG")
    assert (ui.status, ui.root.title()[0]) == ("Exported to plan.PNG.", "*")


def test_an_import_says_what_was_assumed_and_is_not_overwritten(launch, file_choices, tmp_path):
    path, text = tmp_path / "book.txt", "1 1 1 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 0 0 0 1\n1 1 1 1 1\n"
    path.write_text(text)
    ui = launch(path)
    assert ui.maze.to_rows()[1:4] == ["#S..#", "#.#.#", "#..G#"]
    assert "wall" in ui.status
    file_choices.append(tmp_path / "book.maze")
    ui.tap("^s")
    assert (path.read_text(), file_choices) == (text, [])


def test_a_guess_can_be_changed(ui):
    def swap(dialog):
        next(w for w in widgets(dialog.body) if w.winfo_class() == "TButton").invoke()
        click("Open")(dialog)

    ui.window.copy("11111\n1S001\n10101\n100G1\n11111\n")
    ui.tap("^v")
    ui.answers.append(swap)
    ui.choose("File", "Change how it was read…")
    assert ui.maze == board("...../.S##./.#.#./.##G./.....")


def offer_picture(ui, png):
    """Put a picture on the clipboard, as a screenshot tool does."""
    if sys.platform == "win32":
        bitmap = io.BytesIO()
        Image.open(io.BytesIO(png)).convert("RGB").save(bitmap, "DIB")
        data, user, kernel = bitmap.getvalue(), ctypes.windll.user32, ctypes.windll.kernel32
        kernel.GlobalAlloc.restype = kernel.GlobalLock.restype = ctypes.c_void_p
        memory = ctypes.c_void_p(kernel.GlobalAlloc(2, len(data)))  # 2 is "movable"
        ctypes.memmove(kernel.GlobalLock(memory), data, len(data))
        kernel.GlobalUnlock(memory)
        assert user.OpenClipboard(None)
        user.EmptyClipboard()
        user.SetClipboardData(8, memory)  # 8 is CF_DIB
        user.CloseClipboard()
    else:
        ui.root.clipboard_clear()
        ui.root.clipboard_append(" ".join(map(hex, png)), type="image/png")


@pytest.mark.skipif(sys.platform == "darwin", reason="Tk cannot offer a picture there")
def test_a_picture_can_be_pasted(ui):
    maze = board("#####/#S#G#/#...#/#####")
    offer_picture(ui, ratmaze_tk.formats.encode(maze, "png"))
    ui.tap("^v")
    ui.wait(lambda: ui.maze == maze)


def test_every_export_reads_back(ui, file_choices, tmp_path):
    menu, _ = ui.menu_item("File", "Export", 0)
    for index in range(menu.index("end") + 1):
        if menu.type(index) == "command":
            file_choices.append(path := tmp_path / f"export{index}")
            ui.choose("File", "Export", index)
            assert ratmaze_tk.formats.load(path).maze == ui.maze


def test_edits_are_offered_after_a_crash(launch, tmp_path):
    ui = launch()
    maze = edited(ui)
    ui.close()  # with no chance to ask
    ui = launch(answers=[click("Cancel")])
    ui.close()
    ui = launch(tmp_path / "other.maze", answers=[click("Recover them")])
    assert "other.maze was not opened" in ui.status
    assert (ui.maze, ui.root.title()[0]) == (maze, "*")
    ui.answers.append(click("Don't save"))
    ui.tap("^q")
    assert launch().dialogs_seen == []


def test_an_unexpected_error_is_shown_and_logged_and_the_maze_survives(ui, monkeypatch):
    maze = edited(ui)
    ui.root.report_callback_exception = ui.window.report
    monkeypatch.setattr(ui.app.camera, "zoom", lambda _: 1 / 0)
    ui.answers.append(click("OK"))
    ui.tap("minus")
    assert "errors.log" in ui.dialogs_seen[0]
    assert "ZeroDivisionError" in (data_folder() / "errors.log").read_text()
    assert ui.maze == maze
