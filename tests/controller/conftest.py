import pytest

from tests.controller.fake_ui import FakeUi


@pytest.fixture
def launch():
    """Starts the app on a fake Ui. All that a test starts share one profile."""
    started = []

    def start(path=None, answers=()):
        started.append(FakeUi(path, answers))
        return started[-1]

    yield start
    for ui in started:
        if not ui.closed:
            ui.app.close()
    assert not any(ui.answers for ui in started), "a dialog never appeared"


@pytest.fixture
def ui(launch):
    return launch()
