"""The conventions dialog, and Solve on levels, through the fake Ui."""

from ratmaze_tk.formats import to_maze_file
from ratmaze_tk.model.conventions import CLASSIC, COURSES
from tests.boards import board, level, room
from tests.controller.fake_ui import fill


def choose(ui, **entries):
    ui.answers.append(fill(**entries))
    ui.tap("Ctrl+K")


def solving(launch, folder, drawing):
    whole = level(drawing)
    (path := folder / "level.maze").write_bytes(to_maze_file(whole))
    ui = launch(path)
    ui.wait(lambda: ui.app.document.level == whole)
    ui.tap("F5")
    ui.settle()
    return ui


def test_a_course_reaches_the_rulers_panel_copies_and_files(opened, launch, tmp_path):
    ui = opened(room(2, 2))
    ui.tap("F5")
    choose(ui, course="yan", length="cells")
    ui.settle()
    first, second = "(1,1,1), (1,2,2), (2,2,0)", "(1,1,2), (2,1,1), (2,2,0)"
    assert ui.screen.scene.origin == 1
    assert first in ui.panel
    assert ui.rows == ("Route 1: 3 cells", "Route 2: 3 cells")
    ui.run("copy-coordinates")
    assert (ui.clipboard, "from 1" in ui.status) == (b"(1, 1) -> (1, 2) -> (2, 2)", True)
    ui.answers += ["OK", path := tmp_path / "routes.txt"]
    ui.run("save-routes")
    ui.wait(lambda: "saved" in ui.status)
    assert path.read_text().splitlines() == [first, second]
    assert launch().app.profile.settings.conventions == ui.app.profile.settings.conventions


def test_the_fields_and_the_course_follow_each_other(ui):
    def try_it(form):
        form.change("course", "leetcode")
        assert (form.entries["moves"], form.entries["length"]) == (8, "cells")
        form.change("moves", 4)
        assert (form.entries["course"], form.entries["directions"]) == ("own", "DRLU")
        form.change("directions", "RDL")
        assert "RDLU" in form.error
        form.change("directions", "E SE S SW W NW N NE")
        assert (form.error, form.entries["moves"]) == ("", 8)
        form.change("course", "yan")
        assert "(1,1,1), (1,2,1), (1,3,2), (2,3,0)" in form.note
        form.change("origin", 0)
        form.change("origin", 1)
        assert form.entries["course"] == "yan"
        return "OK"

    ui.answers.append(try_it)
    ui.run("conventions")
    assert ui.app.profile.settings.conventions == COURSES["yan"]
    choose(ui, answer="Cancel", course="li")
    assert ui.app.profile.settings.conventions == COURSES["yan"]
    choose(ui, course="classic")
    assert ui.app.profile.settings.conventions == CLASSIC


def test_no_route_offers_eight_moves_and_they_find_it(opened):
    ui = opened(board("S#/#G"))
    ui.tap("F5")
    assert "diagonal" in ui.card[1]
    choose(ui, moves=8)
    ui.wait(lambda: "1 route in all" in ui.panel)
    ui.run("copy-moves")
    assert (ui.card, ui.clipboard) == ([], b"DR")


def test_the_cheapest_route_is_shown_beside_the_shortest(launch, tmp_path):
    ui = solving(launch, tmp_path, "S9G/...")
    terrain = ui.screen.scene.terrain
    assert (terrain.route.moves, terrain.walk.moves) == ("RR", "DRRU")
    assert {"2 steps, cost 10", "4 steps, cost 4"} <= set(ui.panel)
    assert ui.rows[:3] == (
        "Route 1: 2 steps, cost 10",
        "Route 2: 4 steps, cost 4",
        "Route 3: 4 steps, cost 12",
    )
    ui.tap("C")
    ui.run("copy-moves")
    assert ui.clipboard == b"DRRU"


def test_a_level_with_items_is_gone_through_turn_by_turn(launch, tmp_path):
    ui = solving(launch, tmp_path, "a.SAG")
    assert not any("in all" in text for text in ui.panel)
    assert ui.rows[:2] == ("Start at (0, 2)", "1. L to (0, 1)")
    ui.tap("Right", "Right")
    assert (ui.drawn_at("rat"), ui.screen.scene.terrain.route.moves) == ((0, 0), "RRRR")
    ui.run("copy-moves")
    assert ui.clipboard == b"LLRRRR"


def test_a_locked_door_is_not_blamed_on_the_walls(launch, tmp_path):
    assert solving(launch, tmp_path, "SAGa").card == ["No route", "This level cannot be won."]
