"""The `argmine` command, and `python -m argmine`: both become the compiled program."""

import os
import signal
import sys

from .command import PROGRAM


def main() -> None:
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(PROGRAM, ["argmine", *sys.argv[1:]])


if __name__ == "__main__":
    main()
