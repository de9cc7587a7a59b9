"""Draw a trace: live in the page, and as a still picture. Nothing in here runs a student's code.

Reading order:
    stepper.py   the output that a cell shows
    scenes.py    choose what to draw of a step; tints.py colours it, and tree.py places the calls
    picture.py   draw the last scene as a still picture
    film.py      pack all the scenes for the page; page/ draws them there
"""
