"""`mswp play` on the screen of a terminal. It draws a `Round`, and passes keys on to it.

Subclasses of Textual's classes start their private names with two underscores. Textual has hundreds
of private names, which change between its releases, and a single underscore could override one.
"""
