"""The pages of docs/ that come with the program, for the Help menu."""

from pathlib import Path

from ratmaze_tk.i18n import Phrase, language
from ratmaze_tk.model.errors import MazeError

GUIDES = {
    "playing": Phrase("Player's guide"),
    "making": Phrase("Maze maker's guide"),
    "students": Phrase("Student's guide"),
    "teachers": Phrase("Teacher's guide"),
}
"""By the name of the file. A translation has its language in the name: playing.zh.md."""

PAGES = (*GUIDES, "command-line", "formats", "marking", "algorithms", "your-data")
"""The guides, and the reference that they link to. setup.cfg lists the same files."""

_PACKAGE = Path(__file__).parent.parent


def read_page(name: str) -> str:
    """The Markdown of one of PAGES, in the language in use if it has been translated."""
    # A wheel or a bundle has the folder inside the package; a checkout has it alongside.
    inside = _PACKAGE / "docs"
    folder = inside if inside.is_dir() else _PACKAGE.parent / "docs"
    translated = folder / f"{name}.{language()}.md"
    path = translated if translated.is_file() else folder / f"{name}.md"
    try:
        return path.read_text(encoding="utf-8")
    except (OSError, UnicodeError) as error:
        message = Phrase("The manual's page {path} is missing or damaged.", path=path)
        raise MazeError(message) from error


def follow_link(link: str, page: str) -> tuple[str, str] | None:
    """The page and the anchor that a link on `page` leads to, or None if that is not in PAGES."""
    file, _, anchor = link.partition("#")
    name = file.partition(".")[0] if file else page
    return (name, anchor) if name in PAGES else None
