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


@pytest.fixture
def opened(launch, tmp_path):
    """Starts the app on a maze of the test's own, from a file."""

    def start(maze):
        path = tmp_path / "test.maze"
        path.write_text("\n".join(maze.to_rows()))
        ui = launch(path)
        ui.wait(lambda: ui.maze == maze)
        return ui

    return start
