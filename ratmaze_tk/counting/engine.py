"""Which twin holds the table: the C one if it was built, unless RATMAZE_PURE is 1."""

import os
from contextlib import suppress

from ratmaze_tk.counting.table import AnyTable, Table

FastestTable: type[AnyTable] = Table
if os.environ.get("RATMAZE_PURE") != "1":
    with suppress(ImportError):  # installed without a compiler
        from ratmaze_tk.counting.native import NativeTable

        FastestTable = NativeTable

ENGINE = "Python" if FastestTable is Table else "C"
