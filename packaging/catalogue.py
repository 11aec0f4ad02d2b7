"""Bring every language's catalogue up to date with the source, and compile it.

Run it after changing any text, translate the empty entries that it lists, and run it again.
A new row of LANGUAGES gets an empty catalogue, with the plural rule that Babel knows for it.
"""

import runpy
import sys
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_dir

PACKAGE = Path(__file__).resolve().parent.parent / "ratmaze_tk"
KEYWORDS = {"tr": (1,), "Phrase": (1,), "Plural": (1, 2)}


def texts_in_source() -> Catalog:
    template = Catalog()
    for file, _line, text, _comments, _context in extract_from_dir(PACKAGE, keywords=KEYWORDS):
        template.add(text, locations=[(Path(file).as_posix(), None)])
    return template


def catalogue_paths() -> dict[str, Path]:
    """The .po file of each locale in this checkout's table, whatever copy is installed."""
    i18n = runpy.run_path(str(PACKAGE / "i18n.py"))
    return {
        row.locale: PACKAGE / "locale" / row.locale / "LC_MESSAGES" / "ratmaze.po"
        for code, row in i18n["LANGUAGES"].items()
        if code != i18n["SOURCE_LANGUAGE"]
    }


def is_translated(entry: Message, plural_forms: int) -> bool:
    """Whether no form of the entry would show in English."""
    if entry.fuzzy or not entry.string:
        return False
    return not entry.pluralizable or (len(entry.string) == plural_forms and all(entry.string))


def update(locale: str, path: Path, template: Catalog) -> list[Message]:
    """Write one language's .po and .mo, and return the entries that are left to translate."""
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        catalogue = Catalog(locale, project="Rat Maze", header_comment="# Rat Maze.", fuzzy=False)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, sort_by_file=True)
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    forms = catalogue.num_plurals
    return [entry for entry in catalogue if entry.id and not is_translated(entry, forms)]


def main() -> int:
    template, complete = texts_in_source(), True
    for locale, path in catalogue_paths().items():
        for entry in update(locale, path, template):
            print(f"untranslated in {locale}: {entry.id!r}")
            complete = False
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
