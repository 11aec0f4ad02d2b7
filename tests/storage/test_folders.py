import platformdirs

from ratmaze_tk.storage.folders import config_folder, data_folder


def test_one_home_for_everything(home):
    assert data_folder() == config_folder() == home


def test_the_platforms_folders_by_default(monkeypatch):
    monkeypatch.setenv("RATMAZE_HOME", "")
    assert data_folder() == platformdirs.user_data_path() / "RatMaze"
    assert config_folder() == platformdirs.user_config_path() / "RatMaze"
