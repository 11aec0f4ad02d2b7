import re

import pytest

from ratmaze_tk import i18n
from ratmaze_tk.controller.command_table import COMMANDS
from ratmaze_tk.formats.markdown import Prose, parse_markdown
from ratmaze_tk.storage import manual, resources
from ratmaze_tk.view.manual_text import share_width
from ratmaze_tk.view.manual_window import ManualWindow


def open_guide(ui, page):
    ui.window.run(COMMANDS[f"guide-{page}"])
    (window,) = (each for each in ui.root.winfo_children() if isinstance(each, ManualWindow))
    ui.wait(lambda: window.text.winfo_viewable() and ui.root.focus_get() is window.text)
    return window


def press(window, key):
    window.text.event_generate(key)
    window.update()


def top_line(window):
    window.update()
    return window.text.get("@0,0", "@0,0 lineend")


def click_on(window, words):
    text = window.text
    text.see(at := text.search(words, "1.0"))
    window.update()
    x, y, _, height = text.bbox(at)
    for event in "<Motion>", "<Button-1>", "<ButtonRelease-1>":
        text.event_generate(event, x=x + 2, y=y + height // 2)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_page_is_shown_whole_and_no_line_of_text_is_too_long(launch, language):
    window = open_guide(launch(language=language), "playing")
    text = window.text
    for page in manual.PAGES:
        window.show(page)
        window.update()
        shown = re.sub(r"\s", "", text.get("1.0", "end"))
        for block in parse_markdown(manual.read_page(page)):
            if isinstance(block, Prose):
                assert re.sub(r"\s", "", "".join(run.text for run in block.runs)) in shown
        for line in range(1, int(text.index("end").split(".")[0])):
            wrapped = text.tk.call(text, "count", "-displaylines", f"{line}.0", f"{line}.end")
            assert not wrapped or "listing" in text.tag_names(f"{line}.0"), (page, line)


def test_a_link_turns_to_its_section_and_back_returns(ui):
    window = open_guide(ui, "teachers")
    click_on(window, "choose your course")
    assert top_line(window) == "Speak your course's language"
    assert window.contents.item(*window.contents.selection(), "text").strip() == top_line(window)
    press(window, "<BackSpace>")
    assert top_line(window) == "Teacher's guide"


def test_keys_scroll_the_page_and_leave_the_game_alone(ui):
    window, mode = open_guide(ui, "playing"), ui.app.mode
    press(window, "<Down>")
    after_a_step = window.text.yview()[0]
    press(window, "<Next>")
    assert window.text.yview()[0] > after_a_step > 0
    press(window, "<Home>")
    press(window, "<F3>")
    assert (top_line(window), ui.app.mode) == ("Player's guide", mode)
    window.text.event_generate("<Escape>")
    assert not window.winfo_exists()
    assert top_line(open_guide(ui, "making")) == "Maze maker's guide"


def test_it_follows_the_language_and_the_theme(ui):
    window = open_guide(ui, "playing")
    window.show("playing", "the-campaign")
    ui.window.run(COMMANDS["language-zh"])
    ui.window.run(COMMANDS["theme-dark"])
    assert top_line(window) == "闯关"
    assert str(window.text["background"]) == ui.window.theme.palette.field


def test_a_missing_page_says_so(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "_PACKAGE", tmp_path / "package")
    assert "missing" in open_guide(ui, "playing").text.get("1.0", "end")


def test_narrow_columns_keep_their_width():
    assert share_width([500, 40, 900], 440) == [200, 40, 200]
    assert share_width([50, 40], 440) == [50, 40]
