"""`python -m sumwise` is the `sumwise` command."""

from sumwise.cli import run

if __name__ == "__main__":
    run()
