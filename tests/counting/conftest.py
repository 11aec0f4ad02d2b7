import importlib
import os

import pytest

from ratmaze_tk.counting import engine
from ratmaze_tk.counting.table import Table


@pytest.fixture(scope="module")
def native_table():
    try:
        return importlib.import_module("ratmaze_tk.counting.native").NativeTable
    except ImportError:
        if os.environ.get("RATMAZE_REQUIRE_C") == "1":
            raise
        pytest.skip("the C module is not built")


@pytest.fixture(scope="module", params=["Python", "C"])
def each_engine(request):
    """Runs a test once with each twin holding the tables."""
    table = Table if request.param == "Python" else request.getfixturevalue("native_table")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "FastestTable", table)
        yield table
