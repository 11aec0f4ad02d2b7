"""English and Simplified Chinese. Text is translated when it is shown, so switching is live."""

import gettext
import os
import sys
import unicodedata
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "简体中文"}
_WINDOWS_CHINESE = 0x04

_language = "en"
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    """Switch to one of LANGUAGES. A missing catalogue is an error, never silent English."""
    global _language, _catalogue
    if code == "zh":
        _catalogue = gettext.translation("ratmaze", Path(__file__).parent / "locale", ["zh_CN"])
    else:
        _catalogue = gettext.NullTranslations()
    _language = code


def language() -> str:
    return _language


def system_language() -> str:
    """The one of LANGUAGES that suits this user's desktop."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
    if sys.platform == "win32":
        import ctypes

        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        return "zh" if primary == _WINDOWS_CHINESE else "en"
    return "en"


class Phrase:
    """A text with its {values}, kept untranslated until str() is called. Values may be Phrases."""

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values

    def _template(self) -> str:
        return _catalogue.gettext(self.text)

    def __str__(self) -> str:
        return self._template().format(**self.values)

    def __repr__(self) -> str:
        return f"Phrase({self.text!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.text)


class Plural(Phrase):
    """A Phrase whose English depends on the number {n}."""

    def __init__(self, one: str, many: str, n: int, /, **values: object) -> None:
        super().__init__(one, n=n, **values)
        self.many = many
        self.n = n

    def _template(self) -> str:
        return _catalogue.ngettext(self.text, self.many, self.n)


def tr(text: str, /, **values: object) -> str:
    """Translate now. Use a Phrase for anything that is kept."""
    return str(Phrase(text, **values))


def sentences(*texts: object) -> str:
    """Join them as the language does: Chinese puts no space after a full stop."""
    return ("" if _language == "zh" else " ").join(filter(None, map(str, texts)))


def half_width(text: str) -> str:
    """Trimmed, and without the full-width characters that a Chinese input method types."""
    return unicodedata.normalize("NFKC", text).strip()
