"""The workbench: a page in the browser, and the server behind it.

The server holds all state. The page sends commands, and draws what the feed brings.

server, guard, limits          HTTP: the routes, who may ask, and how much
workbench, fields              the commands, and their arguments
analysing, playing, stepping   one tab each
feed, drawing, cards           what is on screen, and the work that fills it in
opening, saving                bytes in and out
static/, shared/               the page; the output `html` uses shared/ too
"""
