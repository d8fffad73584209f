"""The workbench: a page in the browser, and the server behind it.

The server holds all state. The page sends commands, and draws what the event stream brings.

server, guard, limits               HTTP: the routes, who may ask, and how much
workbench, arguments                the commands, and their arguments
analyse_tab, play_tab, steps_tab    one tab each
events, board_parts, cards          what is on screen, and the work that fills it in
position_editor                     the edits and the undo history of Analyse
uploads, downloads, recent          files in and out, and the work that outlives the server
wording                             messages in terms of the page's fields
static/, shared/                    the page; the output `html` uses shared/ too
"""
