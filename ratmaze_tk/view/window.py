"""The one root window: the controller's Ui, and its parts' Commander."""

import tkinter as tk
from collections.abc import Callable
from types import TracebackType

from ratmaze_tk import i18n
from ratmaze_tk.controller import keyboard
from ratmaze_tk.controller.app import App, report_unexpected_error
from ratmaze_tk.controller.commands import Command
from ratmaze_tk.controller.menus import COMMANDS
from ratmaze_tk.controller.modes.mode import Mode
from ratmaze_tk.controller.screen import Screen
from ratmaze_tk.render import sprites
from ratmaze_tk.render.palettes import PALETTES
from ratmaze_tk.storage.profile import Profile
from ratmaze_tk.view import clipboard, desktop, garbage, placement
from ratmaze_tk.view.contents import Contents
from ratmaze_tk.view.dialogs import TkDialogs
from ratmaze_tk.view.keys import Keys
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.pictures import photo
from ratmaze_tk.view.styles import apply_theme


class Window:
    def __init__(self, root: tk.Tk, profile: Profile) -> None:
        self.root = root
        root.withdraw()
        garbage.take_over()
        root.report_callback_exception = self.report
        self._reporting = False
        self.app = App(self, profile)
        self._keys = Keys(root, self._press, self._release)
        root.bind("<FocusOut>", lambda _: self.interrupt())
        self._build()
        root.iconphoto(True, *(photo(root, sprites.icon(size)) for size in (64, 32, 16)))
        desktop.on_quit(root, lambda: self.run(COMMANDS["quit"]))
        self.app.refresh()
        placement.place(root, self.look, profile.settings)
        if root.state() == "withdrawn":
            root.deiconify()
        root.focus_set()
        desktop.use_input_method(root, False)

    # For the controller

    def show(self, screen: Screen) -> None:
        if self._choices() != self._built_for:
            old = self.contents
            self._build()
            old.destroy()  # only now: on Windows, a moment with no menu bar changes the size
        if screen.title != self.root.title():
            self.root.title(screen.title)
        self.contents.show(screen)
        garbage.collect_if_due()

    def after(self, seconds: float, callback: Callable[[], None]) -> None:
        self.root.after(round(seconds * 1000), callback)

    def close(self) -> None:
        self.app.change_settings(**placement.size_to_remember(self.root))
        self.contents.destroy()
        for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.tk.call("after", "cancel", timer)
        self.root.destroy()

    def copy(self, text: str) -> None:
        clipboard.copy(self.root, text)

    def paste(self) -> bytes:
        return clipboard.paste(self.root)

    # For the window's parts

    def run(self, command: Command) -> None:
        self.do(command.run)

    def do(self, action: Callable[[App], object]) -> None:
        if not self.dialogs.open:  # the close button, for one, gets past a dialog's grab
            action(self.app)
            self.app.refresh()

    def to_mode(self, action: Callable[[Mode], object]) -> None:
        self.do(lambda app: app.modal_task.label or action(app.mode))

    def interrupt(self) -> None:
        self._keys.let_go()
        self.app.mode.interrupt()
        self.app.refresh()

    def _choices(self) -> tuple[str, str, bool]:
        settings = self.app.profile.settings
        return settings.theme, i18n.language(), settings.large_text

    def _build(self) -> None:
        self._built_for = theme, language, large_text = self._choices()
        self.look = Look(self.root, PALETTES[theme], language, large_text)
        apply_theme(self.root, self.look)
        placement.limit_size(self.root, self.look)
        self.dialogs = TkDialogs(self.root, self.look, self.interrupt)
        self.contents = Contents(self.root, self, self.look)

    def _press(self, key: str, repeat: bool) -> None:
        self.do(lambda app: keyboard.press(app, key, repeat))

    def _release(self, key: str, still_down: set[str]) -> None:
        self.do(lambda app: keyboard.release(app, key, still_down))

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if not self._reporting:  # a fault in every frame must not open a dialog for each
            self._reporting = True
            try:
                report_unexpected_error(self.app, error)
            finally:
                self._reporting = False
