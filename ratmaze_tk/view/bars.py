"""The bars under the board: an animation's controls, a notice, and the status line."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from ratmaze_tk.controller.modes.timeline import TimelineMode
from ratmaze_tk.controller.screen import Notice, Status, Transport
from ratmaze_tk.i18n import tr
from ratmaze_tk.view.controls import CommandButton, Dispatcher
from ratmaze_tk.view.theme import Theme
from ratmaze_tk.view.widgets import Paragraph


class TransportBar(ttk.Frame):
    """An animation's buttons, and sliders for its position and speed."""

    def __init__(self, parent: tk.Misc, dispatcher: Dispatcher, theme: Theme) -> None:
        gap = theme.px(8)
        super().__init__(parent, padding=(gap, gap // 2))
        self._dispatcher = dispatcher
        self._shown: Transport | None = None
        self._back, self._play, self._forward = (CommandButton(self, dispatcher) for _ in range(3))
        for column, button in enumerate((self._back, self._play, self._forward)):
            button.configure(width=-6)
            button.grid(row=1, column=column, padx=(0, gap // 2))
        self._position = self._slider(0, 0, gap, TimelineMode.scrub)
        self._speed = self._slider(1, 3, gap, TimelineMode.set_speed)
        self.columnconfigure(3, weight=1)
        self.columnconfigure(4, minsize=theme.px(170))

    def show(self, transport: Transport) -> None:
        self._back.show("step-back")
        self._play.show("play-pause", tr("Pause") if transport.playing else tr("Run"))
        self._forward.show("step")
        if transport != self._shown:
            self._shown = transport
            for (scale, label), value, most, text in (
                (self._position, transport.position, transport.length, transport.position_text),
                (self._speed, transport.speed, transport.fastest, transport.speed_text),
            ):
                scale.configure(to=max(most, 1), value=value)
                label.configure(text=text)

    def _slider(
        self, row: int, column: int, gap: int, action: Callable[[TimelineMode, int], object]
    ) -> tuple[ttk.Scale, ttk.Label]:
        scale = ttk.Scale(self, takefocus=False, length=gap)

        def slide(event: "tk.Event[ttk.Scale]") -> str:
            value = round(scale.get(event.x, event.y))
            self._dispatcher.to_mode(
                lambda mode: isinstance(mode, TimelineMode) and action(mode, value)
            )
            return "break"  # Tk's own slider creeps towards a click; ours goes there

        scale.bind("<Button-1>", slide)
        scale.bind("<B1-Motion>", slide)
        label = ttk.Label(self, style="Muted.TLabel", width=1)
        scale.grid(row=row, column=column, columnspan=4 - column, sticky="ew", pady=gap // 2)
        label.grid(row=row, column=4, sticky="ew", padx=(gap, 0))
        return scale, label


class NoticeBar(ttk.Frame):
    """A warning, a count of those queued behind it, and a button that dismisses it."""

    def __init__(self, parent: tk.Misc, dispatcher: Dispatcher, theme: Theme) -> None:
        gap = theme.px(10)
        super().__init__(parent, padding=(gap, theme.px(4)), style="Notice.TFrame")
        self._text = Paragraph(self, theme.text, theme.px(600), "Notice.TLabel")
        self._text.configure(width=1, anchor="w")  # it takes the room that is left
        self._text.bind("<Configure>", lambda event: self._text.set_width(event.width - gap))
        self._waiting = Paragraph(self, theme.strong, theme.px(100), "Notice.TLabel")
        self._button = CommandButton(self, dispatcher)
        self._text.grid(row=0, column=0, sticky="ew")
        self._waiting.grid(row=0, column=1, padx=gap)
        self._button.grid(row=0, column=2)
        self.columnconfigure(0, weight=1)

    def show(self, notice: Notice) -> None:
        self._text.show(notice.text)
        self._waiting.show(f"+{notice.waiting}" if notice.waiting else "")
        self._button.show("dismiss")


class StatusBar(ttk.Frame):
    """The line of text at the foot of the window, with room for a button."""

    def __init__(self, parent: tk.Misc, dispatcher: Dispatcher, theme: Theme) -> None:
        gap = theme.px(10)
        super().__init__(parent, padding=(gap, theme.px(2)))
        self._shown = Status("")
        self._text = Paragraph(self, theme.text, theme.px(600), "Muted.TLabel")
        self._text.configure(width=1, anchor="w")  # it takes the room that is left
        self._busy = ttk.Progressbar(self, mode="indeterminate", length=theme.px(140))
        self._button = CommandButton(self, dispatcher)
        self._text.grid(row=0, column=0, sticky="ew")
        self._text.bind("<Configure>", lambda event: self._text.set_width(event.width - gap))
        self.columnconfigure(0, weight=1)
        # Room for the button is always kept, or the board would jump as it came and went.
        self.rowconfigure(0, minsize=self._button.winfo_reqheight())
        self._gap = gap

    def show(self, status: Status) -> None:
        if status.button:
            self._button.show(status.button)
        if status.busy and status.progress is None:
            self._busy.configure(mode="indeterminate")
            self._busy.step(3)
        elif status.busy and status.progress is not None:
            self._busy.configure(mode="determinate", value=100 * status.progress)
        if status != self._shown:
            self._shown = status
            self._text.show(status.text)
            for column, widget, wanted in (
                (1, self._busy, status.busy),
                (2, self._button, bool(status.button)),
            ):
                if wanted:
                    widget.grid(row=0, column=column, padx=(self._gap, 0))
                else:
                    widget.grid_remove()
