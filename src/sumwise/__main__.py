"""`python -m sumwise` is the same as `sumwise`."""

from sumwise.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
