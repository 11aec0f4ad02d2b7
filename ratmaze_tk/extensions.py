"""Whether the optional C modules may be used. Each has a Python twin with the same answers."""

import os

USE_C = os.environ.get("RATMAZE_PURE") != "1"
