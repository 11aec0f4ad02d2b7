"""Opening levels and codes, and correcting an import."""

import pytest

from ratmaze_tk.formats import Role
from ratmaze_tk.generators import Recipe, build
from tests.boards import board, level
from tests.controller.fake_ui import fill

RINGED = "11111\n10001\n10101\n10001\n11111\n"
UNCLEAR = "0 1 0 0\n0 1 0 0\n0 1 1 0\n0 0 1 0\n"


def paste(ui, text, *answers):
    ui.copy(text)
    ui.answers.extend(answers)
    ui.tap("Ctrl+V")


def test_a_level_is_opened_saved_copied_and_pasted_whole(launch, tmp_path):
    path, text = tmp_path / "a.maze", b"ratmaze 2\ntitle: Mud\nmoves: 8\nS3*\naAG\n"
    path.write_bytes(text)
    ui = launch(path)
    opened = ui.app.document.level
    assert (opened.items, opened.diagonal) == (level("S3*/aAG").items, True)
    ui.tap("Ctrl+S", "Ctrl+C")
    assert path.read_bytes() == ui.clipboard == text
    ui.tap("Ctrl+V")
    assert (ui.app.document.level, ui.app.document.path) == (opened, None)


@pytest.mark.parametrize("code", ["prim-9x11-7", " Prim-9×11-7\n", "ｐｒｉｍ-９x１１-７"])
def test_a_pasted_code_opens(ui, code):
    paste(ui, code)
    assert ui.maze == build(Recipe("prim", 9, 11, 7))
    assert "prim-9x11-7" in ui.status


def test_a_wrong_code_is_explained(ui):
    paste(ui, "prism-9x11-7", "OK")
    assert "no style “prism”" in ui.dialogs.seen[0]


def test_weak_evidence_opens_the_dialog_by_itself(ui):
    def answer(form):
        assert "two ways" in form.note
        if form.shown.roles["1"] is not Role.WALL:
            form.change("swap")
        return "Open"

    paste(ui, UNCLEAR, answer)
    assert ui.maze == board("S#../.#../.##./..#G")


def test_otherwise_one_line_offers_it_and_the_ends_can_be_moved(ui):
    paste(ui, RINGED)
    assert (ui.screen.status.button, ui.dialogs.seen) == ("reread", [])
    ui.answers.append(fill("Open", start=(3, 1), goal=(2, 2)))  # a wall takes no end
    ui.run("reread")
    assert (ui.maze.start, ui.maze.goal) == ((3, 1), (3, 3))
    ui.answers.append(fill("Open", goal=(3, 1)))
    ui.run("reread")
    assert (ui.maze.start, ui.maze.goal) == ((3, 3), (3, 1))
    ui.answers.append(fill("Open", reset=None))
    ui.run("reread")
    assert (ui.maze.start, ui.maze.goal) == ((1, 1), (3, 3))


def test_another_maze_of_the_file_can_be_chosen(ui):
    paste(ui, "S.#\n..G\n\nS..\n#.G\n")
    assert "holds 2 mazes" in ui.status
    ui.answers.append(fill("Open", case=2))
    ui.run("reread")
    assert ui.maze == board("S../#.G")


def test_a_maze_that_was_not_found_can_be_pointed_out(ui):
    def answer(form):
        assert (form.reading, form.shown.text) == (None, "my maze\nqueen\nquilt")
        form.change("lines", (2, 3))
        for symbol in form.shown.roles:
            form.change("role", (symbol, Role.WALL if symbol == "i" else Role.ROAD))
        return fill("Open", start=(1, 0), goal=(1, 4))(form)

    paste(ui, "my maze\nqueen\nquilt\n", "Point out the maze…", answer)
    assert ui.maze == board("...../S.#.G")


def test_cancelling_keeps_the_open_maze(ui):
    before = ui.maze
    paste(ui, UNCLEAR, fill("Cancel", swap=None))
    assert ui.maze == before
