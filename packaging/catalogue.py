"""Bring the Chinese catalogue up to date with the source, and compile it.

Run it after changing any text, translate the empty entries that it lists, and run it again.
"""

import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

PACKAGE = Path(__file__).resolve().parent.parent / "ratmaze_tk"
PO = PACKAGE / "locale" / "zh_CN" / "LC_MESSAGES" / "ratmaze.po"
KEYWORDS = {"tr": (1,), "Phrase": (1,), "Plural": (1, 2)}


def texts_in_source() -> Catalog:
    template = Catalog()
    for file, _line, text, _comments, _context in extract_from_dir(PACKAGE, keywords=KEYWORDS):
        template.add(text, locations=[(Path(file).as_posix(), None)])
    return template


def main() -> int:
    with PO.open("rb") as file:
        catalogue = pofile.read_po(file)
    catalogue.update(texts_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, sort_by_file=True)
    with PO.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    missing = [entry.id for entry in catalogue if not "".join(entry.string or "")]
    for text in missing:
        print(f"untranslated: {text!r}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
