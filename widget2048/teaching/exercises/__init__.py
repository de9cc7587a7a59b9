"""The built-in exercises. This is all that teaching knows of tiles.

Reading order:
    table.py      each exercise: its model, its inputs and its hints
    kinds.py      how each kind is judged
    inputs.py     the rows and boards that are tried
    answers.py    read a result as plain tiles
    symptoms.py   from a wrong result to one true sentence about it
    draw.py       judge a picture
"""
