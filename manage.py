#!/usr/bin/env python
from bingosite.command import main

if __name__ == "__main__":
    main()
