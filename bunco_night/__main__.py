"""`python -m bunco_night`, which is what bunco-night.cmd runs on Windows."""

import sys

from bunco_night.cli import main

if __name__ == "__main__":
    sys.argv[0] = "bunco-night"
    main()
