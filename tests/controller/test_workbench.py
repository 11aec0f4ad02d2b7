"""Solving, watching and generating, through the fake Ui."""

import multiprocessing

import networkx

import ratmaze_tk
from ratmaze_tk.controller.modes import solve_menu
from tests.boards import board, graph_of, room
from tests.controller.fake_ui import fill


def solved(ui, headline):
    ui.tap("F5")
    ui.wait(lambda: headline in ui.panel)
    return ui


def test_next_steps_through_every_route_once_and_shortest_first(opened):
    maze = room(3, 3)
    ui = solved(opened(maze), "12 routes in all")
    ui.settle()
    seen = []
    for _ in range(12):
        seen.append(list(ui.screen.scene.terrain.route))
        ui.tap("Right")
    assert sorted(seen) == sorted(networkx.all_simple_paths(graph_of(maze), (0, 0), (2, 2)))
    assert seen == sorted(seen, key=len)
    assert ui.rows[ui.screen.panel.listing.selected] == "Route 12: 8 steps"
    ui.choose_row(8)
    assert list(ui.app.mode.route) == seen[8]


def test_the_list_goes_on_past_its_first_page(opened):
    ui = solved(opened(room(4, 4)), "184 routes in all")
    ui.settle()
    assert ui.rows[100:] == ("More…",)
    ui.tap("Right")
    ui.settle()
    assert len(ui.rows) == 184


def test_a_count_is_copied_whole(opened):
    ui = solved(opened(room(10, 10)), "4.1…×10¹⁹ routes in all")
    assert "Exactly 41,044,208,702,632,496,804." in ui.panel  # OEIS A007764
    ui.run("copy-count")
    assert ui.clipboard == b"41044208702632496804"


def test_a_hard_count_shows_an_estimate_and_cancel_ends_its_process(opened):
    ui = opened(room(21, 21))
    ui.tap("F5")
    ui.wait(lambda: any(text.startswith("About ") for text in ui.panel))
    ui.tap("Esc")
    ui.settle()
    assert not any("in all" in text for text in ui.panel)
    ui.tap("F3")
    ui.wait(lambda: not multiprocessing.active_children())


def test_a_killed_worker_is_a_message(opened):
    ui = opened(room(21, 21))
    ui.tap("F5")
    ui.wait(lambda: any(text.startswith("About ") for text in ui.panel))
    for worker in multiprocessing.active_children():
        worker.kill()
    ui.wait(lambda: "stopped from outside" in ui.status)


def test_heat_map_random_route_and_saved_routes(opened, tmp_path):
    ui = solved(opened(board("S..#/.#.#/...G")), "2 routes in all")
    ui.tap("H")
    ui.wait(lambda: "Every route" in ui.panel)
    ui.tap("R")
    ui.wait(lambda: "Random route" in ui.panel)
    assert ui.app.mode.route.moves in ("RRDDR", "DDRRR")
    ui.answers += ["OK", path := tmp_path / "routes.txt"]
    ui.run("save-routes")
    ui.wait(lambda: "2 routes were saved." in ui.status)
    assert path.read_text().count("(2, 3)") == 2


def test_saved_routes_stop_at_a_size_and_say_so(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(solve_menu, "MOST_ROUTE_BYTES", 100)
    ui = solved(opened(room(3, 3)), "12 routes in all")
    ui.answers += ["OK", tmp_path / "routes.txt"]
    ui.run("save-routes")
    ui.wait(lambda: ui.status == "3 routes were saved. More would make the file too large.")


def test_a_typed_code_is_built_in_view(ui):
    def type_code(form):
        form.change("code", "")
        assert form.error
        form.change("code", "wilson-11x15-7")
        assert (form.entries["style"], form.entries["rows"]) == ("wilson", 11)
        return "Watch it being built"

    ui.answers.append(type_code)
    ui.tap("Ctrl+G")
    assert ui.maze == ratmaze_tk.generate(style="wilson", rows=11, cols=15, seed=7)
    assert ui.screen.scene.terrain.maze != ui.maze
    ui.tap("End")
    ui.settle()
    assert ui.screen.scene.terrain.maze == ui.maze


def test_the_code_follows_the_other_fields_and_the_preview_is_the_maze(ui):
    previews = []

    def choose(form):
        fill(style="prim", rows="61", cols="63", seed="5")(form)
        assert form.entries["code"] == "prim-61x63-5"
        ui.wait(lambda: form.picture)
        previews.append(form.picture.maze)
        return "Generate"

    ui.answers.append(choose)
    ui.tap("Ctrl+G")
    ui.settle()
    assert previews == [ui.maze] == [ratmaze_tk.generate(style="prim", rows=61, cols=63, seed=5)]
