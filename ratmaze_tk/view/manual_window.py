"""The manual, in a window of its own, so that a guide can be followed while it is read."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from ratmaze_tk.formats.markdown import Heading, PageBlock, Prose, TextRun, parse_markdown
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.storage.manual import GUIDES, PAGES, follow_link, read_page
from ratmaze_tk.view import desktop
from ratmaze_tk.view.manual_text import ManualText
from ratmaze_tk.view.theme import Theme

_SIZE = 940, 680
_SMALLEST_SIZE = 640, 320
_FRAME = 16, 90  # room for borders, the title bar and a task bar


class ManualWindow(tk.Toplevel):
    """The contents on the left, and one page on the right. Esc closes it."""

    def __init__(self, root: tk.Tk, theme: Theme) -> None:
        super().__init__(root)
        self.page = PAGES[0]
        self._history: list[tuple[str, int]] = []  # pages, each with the block that was on top
        self._body = ttk.Frame(self)
        self._place(theme)
        self._build(theme)
        self.bind("<Escape>", lambda _: self.destroy())
        self.bind("<Control-a>", lambda _: self.text.tag_add("sel", "1.0", "end"))
        for key in "<Alt-Left>", "<BackSpace>":
            self.bind(key, lambda _: self._go_back())

    def show(self, page: str, anchor: str = "") -> None:
        """Come to the front, and turn to a heading of one of PAGES, or to its top."""
        self.deiconify()
        self.lift()
        self.update_idletasks()
        headings = {each.anchor: number for number, each in self._headings(page)}
        self._go_to(page, headings.get(anchor, 0))
        self.text.focus_force()

    def restyle(self, theme: Theme) -> None:
        """Follow a change of theme or language."""
        top = self.text.top_block
        self._build(theme)
        self._turn_to(self.page, top)

    def _place(self, theme: Theme) -> None:
        room_x = self.winfo_screenwidth() - theme.px(_FRAME[0])
        room_y = self.winfo_screenheight() - theme.px(_FRAME[1])
        width, height = min(theme.px(_SIZE[0]), room_x), min(theme.px(_SIZE[1]), room_y)
        self.geometry(f"{width}x{height}+{room_x - width}+{(room_y - height) // 2}")
        self.minsize(min(theme.px(_SMALLEST_SIZE[0]), width), theme.px(_SMALLEST_SIZE[1]))

    def _build(self, theme: Theme) -> None:
        self.title(tr("Rat Maze manual"))
        self._pages = {name: _load(name) for name in PAGES}
        self._shown = ""
        self._body.destroy()
        self._body = body = ttk.Frame(self)
        body.pack(fill="both", expand=True)
        self.contents = ttk.Treeview(body, show="tree", selectmode="browse", height=1)
        titles = (self._headings(page)[0][1].text for page in PAGES)
        self.contents.column("#0", width=max(map(theme.strong.measure, titles)) + theme.px(36))
        self.contents.tag_configure("page", font=theme.strong)
        self.contents.tag_configure("label", foreground=theme.palette.muted)
        self.contents.bind("<ButtonRelease-1>", lambda _: self._chosen())
        self.contents.bind("<Return>", lambda _: self._chosen())
        self._back = ttk.Button(body, text="← " + tr("Go back"), command=self._go_back)
        self.text = ManualText(body, theme, self._action_for)
        bar = ttk.Scrollbar(body, command=self.text.yview)
        self.text.configure(yscrollcommand=bar.set)
        gap = theme.px(8)
        self.contents.grid(row=0, column=0, sticky="ns", padx=gap, pady=(gap, 0))
        self._back.grid(row=1, column=0, sticky="ew", padx=gap, pady=gap)
        self.text.grid(row=0, column=1, rowspan=2, sticky="nsew")
        bar.grid(row=0, column=2, rowspan=2, sticky="ns")
        body.rowconfigure(0, weight=1)
        body.columnconfigure(1, weight=1)
        self._bind_scrolling(theme.px(40))
        self.update_idletasks()
        desktop.set_appearance(self, theme.palette.is_dark)

    def _bind_scrolling(self, step: int) -> None:
        """A Text's own keys move a cursor, which a page does not have."""
        moves = {
            "<Up>": ("scroll", -step, "pixels"),
            "<Down>": ("scroll", step, "pixels"),
            "<Prior>": ("scroll", -1, "pages"),
            "<Next>": ("scroll", 1, "pages"),
            "<space>": ("scroll", 1, "pages"),
            "<Home>": ("moveto", 0),
            "<End>": ("moveto", 1),
        }

        def scroll(move: tuple[object, ...], _: object) -> str:
            self.text.yview(*move)
            return "break"

        for key, move in moves.items():
            self.text.bind(key, partial(scroll, move))
        self.text.bind("<Button-1>", lambda _: self.text.focus_set())  # so that Ctrl+C copies

    def _headings(self, page: str) -> list[tuple[int, Heading]]:
        return [(n, each) for n, each in enumerate(self._pages[page]) if isinstance(each, Heading)]

    def _list_contents(self) -> None:
        """Every page, and the sections of the one on show. An item is named "PAGE BLOCK"."""
        tree = self.contents
        tree.delete(*tree.get_children())
        for page in PAGES:
            if page == PAGES[len(GUIDES)]:
                tree.insert("", "end", "reference", text=tr("Reference"), tags="label")
            for number, heading in self._headings(page):
                if heading.level == 1:
                    tree.insert("", "end", f"{page} {number}", text=heading.text, tags="page")
                elif heading.level == 2 and page == self.page:
                    tree.insert("", "end", f"{page} {number}", text=f"   {heading.text}")

    def _chosen(self) -> None:
        page, _, block = self.contents.focus().partition(" ")
        if block:
            self._go_to(page, int(block))
            self.text.focus_set()

    def _action_for(self, link: str) -> Callable[[], None] | None:
        target = follow_link(link, self.page)
        return partial(self.show, *target) if target else None

    def _go_to(self, page: str, block: int) -> None:
        if self._shown:
            self._history.append((self.page, self.text.top_block))
        self._turn_to(page, block)

    def _go_back(self) -> None:
        if self._history:
            self._turn_to(*self._history.pop())

    def _turn_to(self, page: str, block: int) -> None:
        if page != self._shown:
            self.page = self._shown = page
            self.text.show(self._pages[page])
            self._list_contents()
        block = min(block, len(self._pages[page]) - 1)  # a translation may be shorter
        self.text.scroll_to(block)
        above = [n for n, heading in self._headings(page) if n <= block and heading.level <= 2]
        self.contents.selection_set([item := f"{page} {above[-1]}"])
        self.contents.focus(item)
        self.contents.see(item)
        self._back.state(["!disabled" if self._history else "disabled"])


def _load(page: str) -> list[PageBlock]:
    """A page that cannot be read says why, and leaves the others in use."""
    try:
        return list(parse_markdown(read_page(page)))
    except MazeError as error:
        return [Heading(1, page), Prose((TextRun(str(error)),))]
