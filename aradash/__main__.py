"""`python -m aradash`."""

import sys

from aradash.cli import main

if __name__ == "__main__":
    sys.exit(main())
