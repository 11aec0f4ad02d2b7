from collections import Counter

import pytest

from ratmaze_tk.controller.command_table import COMMANDS, MENU_BAR, TOOLBAR
from ratmaze_tk.controller.commands import LazyAction


def test_no_two_commands_share_a_name():
    names = Counter(command.name for menu in MENU_BAR for command in menu.commands())
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("name", [name for group in TOOLBAR for name in group])
def test_in_each_mode_the_buttons_exist_and_no_key_has_two_meanings(ui, name):
    ui.run(name)
    panel = ui.screen.panel
    assert {*panel.buttons, *panel.choices} <= COMMANDS.keys()
    enabled = [command for command in COMMANDS.values() if command.applies(ui.app)]
    keys = Counter(key for command in enabled for key in command.keys.split())
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_lazy_action_exists():
    lazy = [c.action for c in COMMANDS.values() if isinstance(c.action, LazyAction)]
    assert lazy
    assert all(callable(action.load()) for action in lazy)
