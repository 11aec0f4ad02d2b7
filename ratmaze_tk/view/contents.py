"""Everything inside the window. It is built afresh when the theme or the language changes."""

import tkinter as tk
from tkinter import ttk

from ratmaze_tk.controller.screen import Screen
from ratmaze_tk.view.bars import StatusBar, TransportBar
from ratmaze_tk.view.board import Board
from ratmaze_tk.view.buttons import Toolbar
from ratmaze_tk.view.commander import Commander
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.menus import menu_bar
from ratmaze_tk.view.panel import SidePanel


class Contents(ttk.Frame):
    def __init__(self, root: tk.Tk, commander: Commander, look: Look) -> None:
        super().__init__(root)
        self.menus = root["menu"] = menu_bar(root, commander)
        self.toolbar = Toolbar(self, commander, look)
        self.board = Board(self, commander, look)
        self.transport = TransportBar(self, commander, look)
        self.panel = SidePanel(self, commander, look)
        self.status = StatusBar(self, commander, look)
        line = look.palette.border
        self.toolbar.grid(row=0, columnspan=3, sticky="ew")
        tk.Frame(self, background=line).grid(row=1, columnspan=3, sticky="ew")
        self.board.grid(row=2, column=0, sticky="nsew")
        self.transport.grid(row=3, column=0, sticky="ew")
        tk.Frame(self, background=line).grid(row=2, rowspan=2, column=1, sticky="ns")
        self.panel.grid(row=2, rowspan=2, column=2, sticky="ns")
        tk.Frame(self, background=line).grid(row=4, columnspan=3, sticky="ew")
        self.status.grid(row=5, columnspan=3, sticky="ew")
        self.rowconfigure(2, weight=1)
        self.columnconfigure(0, weight=1)
        self.pack(fill="both", expand=True)

    def show(self, screen: Screen) -> None:
        self.board.show(screen.scene, screen.viewport)
        self.toolbar.show()
        self.status.show(screen.status)
        if screen.transport:
            self.transport.show(screen.transport)
        if bool(screen.transport) != bool(self.transport.winfo_manager()):
            (self.transport.grid if screen.transport else self.transport.grid_remove)()
        self.panel.show(screen.panel)

    def destroy(self) -> None:
        self.menus.destroy()
        super().destroy()
