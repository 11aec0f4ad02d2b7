"""The mouse in the real window. The editor itself is tested through the fake Ui."""

from tests.boards import room


def editor(opened, maze):
    ui = opened(maze)
    ui.tap("F3", "0")  # with the wall pen
    return ui


def test_a_fast_drag_out_of_the_window_is_one_gapless_stroke(opened):
    ui = editor(opened, room(9, 9))
    ui.drag((4, 0), (4, 40))
    ui.mouse("<Motion>", (6, 6))
    assert ui.maze.to_rows()[4:7] == ["#" * 9, "." * 9, "." * 9]
    assert "The granary cannot be reached." in ui.panel
    ui.tap("^z")
    assert ui.maze == room(9, 9)
    assert "The granary is 16 steps away." in ui.panel
    ui.tap("^y")
    assert ui.maze.to_rows()[4] == "#" * 9
