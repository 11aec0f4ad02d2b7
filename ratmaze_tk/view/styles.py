"""Dresses the widgets in a Look: the platform's own theme where it fits, else a recoloured one."""

import tkinter as tk
from tkinter import ttk

from ratmaze_tk.render.palettes import PALETTES, Palette
from ratmaze_tk.render.tiles import blend
from ratmaze_tk.view import desktop
from ratmaze_tk.view.look import Look


def apply_theme(root: tk.Tk, look: Look) -> None:
    style, palette, px = ttk.Style(root), look.palette, look.px
    native = [name for name in ("vista", "aqua") if name in style.theme_names()]
    if native and palette is PALETTES["light"]:  # the platforms' themes have no other colours
        style.theme_use(native[0])
        style.configure("TButton", padding=(px(6), px(2)), width=-8)
    else:
        style.theme_use("clam")
        _recolour(style, palette)
        _resize(style, look)
    style.configure(".", font=look.text)
    style.configure("Toolbutton", padding=(px(9), px(4)), anchor="center", width=0)
    style.configure("Muted.TLabel", foreground=palette.muted)
    style.configure("Alarm.TLabel", foreground=palette.alarm)
    style.configure("Treeview", font=look.text, rowheight=look.text.metrics("linespace") + px(7))
    style.configure("Heading", font=look.strong)
    root.configure(background=palette.window)
    _dress_classic_widgets(root, look)


def _recolour(style: ttk.Style, palette: Palette) -> None:
    window, border, accent = palette.window, palette.border, palette.accent
    faded, hover = blend(window, palette.text, 0.45), blend(palette.button, accent, 0.18)
    style.configure(
        ".",
        background=window,
        foreground=palette.text,
        fieldbackground=palette.field,
        troughcolor=blend(window, palette.text, 0.12),
        bordercolor=border,
        lightcolor=window,
        darkcolor=window,
        arrowcolor=palette.text,
        insertcolor=palette.text,
        focuscolor=palette.text,
        selectbackground=accent,
        selectforeground=palette.on_accent,
    )
    style.map(".", background=[], foreground=[("disabled", faded)])
    faces = [("disabled", window), ("selected", accent), ("pressed", border), ("active", hover)]
    inks = [("disabled", faded), ("selected", palette.on_accent)]
    for name in ("TButton", "Toolbutton", "TMenubutton", "TScrollbar", "TCombobox", "TSpinbox"):
        face = window if name == "Toolbutton" else palette.button
        style.configure(name, background=face, lightcolor=face, darkcolor=face, gripcount=0)
        style.map(name, background=faces, lightcolor=faces, darkcolor=faces, foreground=inks)
    thumb = blend(window, palette.text, 0.35)
    style.configure("TScrollbar", background=thumb, lightcolor=thumb, darkcolor=thumb)
    style.map("TButton", bordercolor=[("alternate", accent), ("focus", accent)])
    style.map("Toolbutton", relief=[])
    style.map("TCombobox", fieldbackground=[("readonly", palette.field)])
    for name in ("TScale", "TProgressbar"):
        style.configure(name, background=accent, lightcolor=accent, darkcolor=accent, gripcount=0)
    style.map("TCheckbutton", background=[])
    style.configure("Treeview", background=palette.field, foreground=palette.text)
    style.map("Treeview", background=[("selected", accent)], foreground=inks)
    style.configure("Heading", background=window, relief="flat")


def _resize(style: ttk.Style, look: Look) -> None:
    px = look.px
    style.configure("TButton", padding=(px(8), px(3)), width=-8)
    style.configure("TMenubutton", padding=(px(6), px(3)), width=0, arrowsize=px(5))
    for name in ("TScrollbar", "TScale", "TCombobox"):
        style.configure(name, arrowsize=px(14))
    style.configure("TSpinbox", arrowsize=px(11))
    for name in ("TEntry", "TCombobox", "TSpinbox"):
        style.configure(name, padding=px(3))


def _dress_classic_widgets(root: tk.Tk, look: Look) -> None:
    """Menus and lists have no ttk twin, and take their looks from the option database."""
    palette = look.palette
    options: dict[str, object] = {
        "*Toplevel.background": palette.window,
        "*Listbox.background": palette.field,
        "*Listbox.foreground": palette.text,
        "*Listbox.selectBackground": palette.accent,
        "*Listbox.selectForeground": palette.on_accent,
        "*Listbox.font": look.text,
        "*TEntry.font": look.text,
        "*TSpinbox.font": look.text,
        "*TCombobox.font": look.text,
    }
    if desktop.X11:  # elsewhere the system draws menus
        options |= {
            "*Menu.font": look.text,
            "*Menu.background": palette.window,
            "*Menu.foreground": palette.text,
            "*Menu.selectColor": palette.text,
            "*Menu.disabledForeground": blend(palette.window, palette.text, 0.45),
            "*Menu.activeBackground": palette.accent,
            "*Menu.activeForeground": palette.on_accent,
            "*Menu.borderWidth": 1,
            "*Menu.relief": "raised",
        }
    for pattern, value in options.items():
        root.option_add(pattern, value)
