"""`python -m mswp`."""

from mswp.cli import main

if __name__ == "__main__":
    main()
