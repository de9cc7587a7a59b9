"""From numbers to graphics, and from graphics to a PNG.

Glossary:
    graphic   one rectangle, text, arrow, line or bitmap
    picture   a size, and the graphics in it
    pitch     the distance from one cell to the next
    sketch    a stand-in for a canvas, which keeps what a student's function draws
    mark      one thing that was drawn on a sketch

Reading order:
    graphics.py    the graphics
    board.py       the board's geometry: `draw_map` and `draw_number`
    animation.py   the frames of a move
    png.py         a picture as an image
    sheet.py       a page of text and small boards; cells.py, notice.py and plot.py fill it
    sketch.py      the stand-in canvas; paths.py and paint.py are its parts
"""
