import multiprocessing

import networkx

import ratmaze_tk
from ratmaze_tk.controller import exporting
from ratmaze_tk.search import ALGORITHMS
from tests.boards import board, graph_of, room
from tests.view.driver import click, widgets


def solved(ui, headline):
    ui.tap("F5")
    ui.wait(lambda: headline in ui.panel)
    return ui


def listbox(ui):
    return next(w for w in widgets(ui.window.contents.panel) if w.winfo_class() == "Listbox")


def test_next_steps_through_every_route_once_and_shortest_first(opened):
    maze = room(3, 3)
    ui = solved(opened(maze), "12 routes in all")
    ui.settle()
    seen = []
    for _ in range(12):
        seen.append(list(ui.app.mode.scene().terrain.route))
        ui.tap("Right")
    assert sorted(seen) == sorted(networkx.all_simple_paths(graph_of(maze), (0, 0), (2, 2)))
    assert seen == sorted(seen, key=len)
    assert listbox(ui).get(*listbox(ui).curselection()) == "Route 12: 8 steps"
    listbox(ui).event_generate("<Button-1>", x=5, y=listbox(ui).bbox(8)[1] + 2)
    assert list(ui.app.mode.route) == seen[8]


def test_the_list_goes_on_past_its_first_page(opened):
    ui = solved(opened(room(4, 4)), "184 routes in all")
    ui.settle()
    assert listbox(ui).get(100, "end") == ("More…",)
    ui.tap("Right")
    ui.settle()
    assert listbox(ui).size() == 184


def test_a_count_is_copied_whole(opened):
    ui = solved(opened(room(10, 10)), "4.1…×10¹⁹ routes in all")
    assert "Exactly 41,044,208,702,632,496,804." in ui.panel  # OEIS A007764
    ui.choose("Solve", "Copy the number of routes")
    assert ui.root.clipboard_get() == "41044208702632496804"


def test_a_hard_count_shows_an_estimate_and_cancel_ends_its_process(opened):
    ui = opened(room(20, 20))
    ui.tap("F5")
    ui.wait(lambda: any(text.startswith("About ") for text in ui.panel))
    ui.tap("Escape")
    ui.settle()
    assert not any("in all" in text for text in ui.panel)
    ui.tap("F3")
    ui.wait(lambda: not multiprocessing.active_children())


def test_a_killed_worker_is_a_message(opened):
    ui = opened(room(20, 20))
    ui.tap("F5")
    ui.wait(lambda: any(text.startswith("About ") for text in ui.panel))
    for worker in multiprocessing.active_children():
        worker.kill()
    ui.wait(lambda: "stopped from outside" in ui.status)


def test_heat_map_random_route_and_saved_routes(opened, file_choices, tmp_path):
    ui = solved(opened(board("S..#/.#.#/...G")), "2 routes in all")
    ui.tap("h")
    ui.wait(lambda: "Every route" in ui.panel)
    ui.tap("r")
    ui.wait(lambda: "Random route" in ui.panel)
    assert ui.app.mode.route.moves in ("RRDDR", "DDRRR")
    file_choices.append(path := tmp_path / "routes.txt")
    ui.answers.append(click("OK"))
    ui.choose("Solve", "Save routes…")
    ui.wait(lambda: "2 routes were saved." in ui.status)
    assert path.read_text().count("(2, 3)") == 2


def test_saved_routes_stop_at_a_size_and_say_so(opened, file_choices, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_ROUTE_BYTES", 100)
    ui = solved(opened(room(3, 3)), "12 routes in all")
    file_choices.append(tmp_path / "routes.txt")
    ui.answers.append(click("OK"))
    ui.choose("Solve", "Save routes…")
    ui.wait(lambda: ui.status == "3 routes were saved. More would make the file too large.")


def test_a_search_steps_both_ways_and_shows_its_queue(opened):
    ui = opened(room(3, 3))
    ui.tap("F6", "Home")
    while listbox(ui).size() < 2:
        before = ui.panel, listbox(ui).get(0, "end")
        ui.tap("Right")
    assert listbox(ui).get(0, "end") == ("(1, 0)", "(0, 1)")
    ui.tap("Left")
    assert (ui.panel, listbox(ui).get(0, "end")) == before
    ui.tap("space")
    ui.pass_time(30)
    ui.settle()
    assert ui.app.mode.route.moves == "DDRR"


def test_every_search_runs_to_its_end_and_backtracking_meets_the_true_total(opened):
    ui = opened(board("S../.#./..G"))
    for number, name in enumerate(ALGORITHMS, 1):
        ui.tap(f"^{number}", "End")
        ui.settle()
        assert (ui.app.mode.algorithm.name, ui.app.mode.at_end) == (name, True)
    assert {"2 routes in all", "Routes found so far", "2"} <= set(ui.panel)


def test_the_comparison_can_be_copied_into_a_report(opened):
    ui = opened(room(3, 3))
    ui.answers.append(click("Copy"))
    ui.tap("F9")
    ui.wait(lambda: ui.dialogs_seen)
    assert ui.root.clipboard_get().splitlines()[1].split("\t")[::3] == ["Breadth first", "4 steps"]


def test_a_typed_code_is_built_in_view(ui):
    def type_code(dialog):
        entry = next(w for w in widgets(dialog) if w.winfo_class() == "TEntry")
        entry.delete(0, "end")
        assert dialog.buttons[0].instate(["disabled"])
        entry.insert(0, "wilson-11x15-7")
        click("Watch it being built")(dialog)

    ui.answers.append(type_code)
    ui.tap("^g")
    assert ui.maze == ratmaze_tk.generate(style="wilson", rows=11, cols=15, seed=7)
    assert ui.app.mode.scene().terrain.maze != ui.maze
    ui.tap("End")
    ui.settle()
    assert ui.app.mode.scene().terrain.maze == ui.maze
