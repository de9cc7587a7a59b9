"""A student's own drawing: live on a canvas, and on a stand-in that needs no browser.

Reading order:
    game_canvas.py   `GameCanvas`
    commands.py      read back what was drawn on it, for its text and its still picture
    stand_in.py      a canvas that only keeps what is drawn; paths.py has its pen
    settings.py      what it may be set to; plurals.py reads the arguments of `fill_rects`
    areas.py         the painted areas, and the colour at any point; paint.py has the paints
"""
