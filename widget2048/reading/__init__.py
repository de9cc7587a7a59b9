"""From what people type or paste to plain numbers and directions.

A text is read, and never run. If it could mean two boards, it is refused.

Glossary:
    wrapper     what stands around a board: quotes, prompts, comments and titles
    table       the cells of a text, each still as it is written
    delimiter   what stands between cells, such as `,` or `|`
    rule        a drawn line, such as `+---+`
    mark        what is written for an empty cell, such as `0` or `.`
    blank       a cell with nothing in it at all
    doubt       a reason to think that a text means another board

Reading order:
    tiles.py       what may stand in one cell
    boards.py      read a board; the next five files are its steps for a text
    wrapper.py     take off the wrapper
    brackets.py    cut a text with brackets into a table
    tables.py      cut any other text into a table
    labels.py      take a header and an index off it
    ambiguity.py   look for doubts
    moves.py       directions, and lists of moves
"""
