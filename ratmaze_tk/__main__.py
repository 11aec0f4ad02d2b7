"""`ratmaze` and `python -m ratmaze_tk`: the window, or a subcommand."""

import multiprocessing
import sys


def main() -> int:
    multiprocessing.freeze_support()  # in a frozen program, workers start here and never return
    from ratmaze_tk.cli.dispatch import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
