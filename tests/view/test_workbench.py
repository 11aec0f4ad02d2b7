"""The list and the tables in the real window. The rest is tested through the fake Ui."""

from tests.boards import room
from tests.view.driver import click, widgets


def listbox(ui):
    return next(w for w in widgets(ui.window.contents.panel) if w.winfo_class() == "Listbox")


def test_the_comparison_can_be_copied_into_a_report(opened):
    ui = opened(room(3, 3))
    ui.answers.append(click("Copy"))
    ui.tap("F9")
    ui.wait(lambda: ui.dialogs_seen)
    assert ui.root.clipboard_get().splitlines()[1].split("\t")[::3] == ["Breadth first", "4"]


def test_the_list_shows_the_selected_route_and_a_click_selects_another(opened):
    ui = opened(room(3, 3))
    ui.tap("F5")
    ui.settle()
    assert "12 routes in all" in ui.panel
    ui.tap(*["Right"] * 11)
    assert listbox(ui).get(*listbox(ui).curselection()) == "Route 12: 8 steps"
    listbox(ui).event_generate("<Button-1>", x=5, y=listbox(ui).bbox(8)[1] + 2)
    assert ui.app.mode.routes.position == 8
