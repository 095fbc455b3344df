"""The `formicary` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only act once the command has returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
