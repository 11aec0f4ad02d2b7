import pytest
from hypothesis import settings

from ratmaze_tk import i18n

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_english_user(tmp_path_factory, monkeypatch):
    """No test sees the real user's folders or language."""
    monkeypatch.setenv("RATMAZE_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("LANGUAGE", "en")
    i18n.set_language("en")
