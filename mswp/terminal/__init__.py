"""`mswp play` on the screen of a terminal. It draws a `Round`, and passes keys on to it."""
