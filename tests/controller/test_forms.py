from pathlib import Path

from ratmaze_tk.controller.forms import FileField, Form, NumberField, TickField
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError


def check_order(values, changed):
    if values["low"] > values["high"]:
        raise MazeError(Phrase("Out of order"))


def range_form():
    fields = [NumberField("low", "Low", 1, 0, 9), NumberField("high", "High", 5, 0, 9)]
    form = Form("Range", fields, update=check_order, describe=lambda v: f"{v['low']}-{v['high']}")
    form.change()
    return form


def test_a_wrong_entry_blocks_the_form_until_it_is_mended_and_other_edits_are_kept():
    form = range_form()
    form.change("low", "x")
    form.change("high", "8")
    assert form.error == "Low: give a whole number from 0 to 9."
    form.change("low", "2")
    assert (form.error, form.values, form.note) == ("", {"low": 2, "high": 8}, "2-8")


def test_a_refusal_of_two_fields_together_is_lifted_by_changing_either():
    form = range_form()
    form.change("low", "7")
    assert form.error == "Out of order"
    form.change("high", "7")
    assert (form.error, form.values) == ("", {"low": 7, "high": 7})


def test_a_file_field_gives_a_path_or_none():
    form = Form("Mark", [FileField("file", "Program"), TickField("all", "All", False)])
    form.change("file", ' "my maze.c" ')
    form.change("all", True)
    assert form.values == {"file": Path("my maze.c"), "all": True}
    form.change("file", "")
    assert form.values["file"] is None
