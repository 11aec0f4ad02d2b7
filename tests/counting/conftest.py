import os

import pytest

from ratmaze_tk.counting import exact, table


@pytest.fixture(scope="session")
def c_is_built():
    if not (table.C_IS_BUILT and exact.DENSE_IS_BUILT):
        assert os.environ.get("RATMAZE_REQUIRE_C") != "1", "the C module is not built"
        pytest.skip("the C module is not built")


@pytest.fixture(scope="module", params=["Python", "C"])
def each_engine(request):
    """Runs a test once with each twin holding the tables."""
    if request.param == "C":
        request.getfixturevalue("c_is_built")
    twin = table.NativeTable if request.param == "C" else table.DictTable
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "FastestTable", twin)
        yield twin
