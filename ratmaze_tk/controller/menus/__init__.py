"""The command table: one file a menu."""

from ratmaze_tk.controller.menus import edit, file, game, help, solve, view, watch

MENU_BAR = (file.MENU, game.MENU, edit.MENU, solve.MENU, watch.MENU, view.MENU, help.MENU)
COMMANDS = {command.name: command for menu in MENU_BAR for command in menu.commands()}
TOOLBAR = ("classic", "edit", "random", "solve", "watch", "practice", "campaign")
