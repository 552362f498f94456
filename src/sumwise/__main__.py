"""`python -m sumwise` is the `sumwise` command."""

import sys

from sumwise.cli import main

if __name__ == "__main__":
    sys.exit(main())
