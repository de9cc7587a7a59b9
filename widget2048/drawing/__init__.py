"""From numbers to graphics, and from graphics to a PNG.

Reading order:
    graphics.py    rectangles, texts and so on; a picture is a size and a list of them
    board.py       the board's geometry: `draw_map` and `draw_number`
    animation.py   the frames of a move
    png.py         a picture as an image
    sheet.py       a page of text and small boards; cells.py turns any values into their cells
"""
