"""`python -m brelan` is the `brelan` command."""

from brelan.cli import main

if __name__ == "__main__":
    main()
