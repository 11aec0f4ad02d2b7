"""Run the tests under the Windows Python, by way of Wine. Needs Python 3.11 or later.

.venv/bin/python packaging/wine_pytest.py [ARGUMENTS for pytest]
"""

import subprocess
import sys

import tomllib
from desktop import Desktop
from wine import ROOT, windows_python


def main(arguments):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    with Desktop("1920x1200") as desktop, windows_python(desktop.display) as python:
        # pip judges markers by the system that it runs on, so it misses pytest's colorama.
        packages = python.extra_packages("colorama", *project["optional-dependencies"]["test"])
        try:
            python.run("-m", "pytest", *arguments, PYTHONPATH=packages, RATMAZE_REQUIRE_C="1")
        except subprocess.CalledProcessError as error:
            return error.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
