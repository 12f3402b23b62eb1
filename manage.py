#!/usr/bin/env python
from bunco_night.cli import main

if __name__ == "__main__":
    main()
