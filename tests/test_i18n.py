import runpy
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import mofile, pofile

from ratmaze_tk import i18n
from ratmaze_tk.i18n import Phrase, Plural

TOOL = runpy.run_path(str(Path(__file__).parent.parent / "packaging" / "catalogue.py"))


def first(text):
    return text if isinstance(text, str) else text[0]


def entries(read, suffix):
    with TOOL["PO"].with_suffix(suffix).open("rb") as file:
        return {first(entry.id): first(entry.string) for entry in read(file) if entry.id}


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


def test_every_text_has_its_chinese_and_the_compiled_catalogue_is_current():
    """If this fails, run packaging/catalogue.py."""
    chinese = entries(pofile.read_po, ".po")
    assert {first(entry.id) for entry in TOOL["texts_in_source"]() if entry.id} == set(chinese)
    assert [text for text in chinese if not chinese[text]] == []
    assert entries(mofile.read_mo, ".mo") == chinese


def test_translations_keep_their_values():
    for english, chinese in entries(pofile.read_po, ".po").items():
        assert fields(english) <= fields(chinese) <= fields(english) | {"n"}, english


def test_a_phrase_follows_the_language_of_the_moment():
    steps = Plural("{n:,} step", "{n:,} steps", 1200)
    phrase = Phrase("The granary is {steps} away.", steps=steps)
    assert str(phrase) == "The granary is 1,200 steps away."
    i18n.set_language("zh")
    assert str(phrase) == "到粮仓最少要走 1,200 步。"


@pytest.mark.parametrize(
    ("name", "language"),
    [("zh-CN", "zh"), ("zh_TW.UTF-8", "zh"), ("Chinese (Simplified)_China", "zh"), ("fr", "en")],
)
def test_the_systems_language(monkeypatch, name, language):
    monkeypatch.setenv("LANGUAGE", name)
    assert i18n.system_language() == language
