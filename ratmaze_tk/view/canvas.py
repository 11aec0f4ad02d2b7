"""Stacks the board's layers, and passes the mouse on to the controller."""

import tkinter as tk
from collections.abc import Callable, Sequence
from typing import Protocol

from ratmaze_tk.controller.modes.mode import Mode
from ratmaze_tk.model.maze import Cell
from ratmaze_tk.render.scene import Scene
from ratmaze_tk.render.viewport import Viewport
from ratmaze_tk.view import desktop
from ratmaze_tk.view.controls import Dispatcher
from ratmaze_tk.view.overlays import BannerLayer, ConfettiLayer, RulerLayer, SpriteLayer
from ratmaze_tk.view.terrain_layer import TerrainLayer
from ratmaze_tk.view.theme import Theme


class _Layer(Protocol):
    """Some of the canvas's items. A layer redraws only what differs from its last scene."""

    def show(self, scene: Scene, view: Viewport) -> None: ...


_LAYERS: Sequence[Callable[[tk.Canvas, Theme], _Layer]] = (
    TerrainLayer,
    RulerLayer,
    SpriteLayer,
    ConfettiLayer,
    BannerLayer,
)


class BoardCanvas(tk.Canvas):
    """Draws a scene through a viewport."""

    def __init__(self, parent: tk.Misc, dispatcher: Dispatcher, theme: Theme) -> None:
        super().__init__(parent, background=theme.palette.table, highlightthickness=0)
        self.configure(width=1, height=1, takefocus=False)
        self._dispatcher = dispatcher
        self._scale = theme.scale
        self._shown: tuple[Scene, Viewport] | None = None
        self._redraw: str | None = None
        self._held_at = 0, 0
        self._layers = [layer(self, theme) for layer in _LAYERS]
        self.bind("<Configure>", self._resized)
        self.bind("<Button-1>", lambda event: self._left_button(event, lambda mode: mode.grab))
        self.bind("<B1-Motion>", lambda event: self._left_button(event, lambda mode: mode.drag))
        self.bind("<ButtonRelease-1>", lambda e: self._left_button(e, lambda mode: mode.drop))
        for button in (2, 3):
            self.bind(f"<Button-{button}>", self._pan)
            self.bind(f"<B{button}-Motion>", self._pan)
        desktop.on_wheel(self, self._zoom)

    def show(self, scene: Scene, view: Viewport) -> None:
        if (scene, view) != self._shown and view.width > 1:  # 1 until it is first laid out
            self._shown = scene, view
            # A burst of input gets one redraw, so a slow one cannot make the input pile up.
            self._redraw = self._redraw or self.after_idle(self._draw)

    def destroy(self) -> None:
        if self._redraw:
            self.after_cancel(self._redraw)
        super().destroy()

    def _draw(self) -> None:
        self._redraw = None
        if self._shown:
            for layer in self._layers:
                layer.show(*self._shown)

    def _resized(self, event: "tk.Event[tk.Canvas]") -> None:
        self._dispatcher.app.camera.resize(event.width, event.height, self._scale)
        self._dispatcher.app.refresh()

    def _left_button(
        self, event: "tk.Event[tk.Canvas]", action: Callable[[Mode], Callable[[Cell], None]]
    ) -> None:
        app = self._dispatcher.app
        if app.mode.paints:
            cell = app.camera.viewport.cell_at(event.x, event.y)
            self._dispatcher.to_mode(lambda mode: action(mode)(cell))
        else:
            self._pan(event)

    def _pan(self, event: "tk.Event[tk.Canvas]") -> None:
        (x, y), self._held_at = self._held_at, (event.x, event.y)
        if event.type is tk.EventType.Motion:
            self._dispatcher.do(lambda app: app.camera.pan(event.x - x, event.y - y))

    def _zoom(self, notches: int, x: int, y: int) -> None:
        self._dispatcher.do(lambda app: app.camera.zoom(notches, (x, y)))
