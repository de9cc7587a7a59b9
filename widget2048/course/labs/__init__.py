"""Read a lab: a teacher's notebook, with the solutions and the tests.

Glossary:
    marker     a line such as `### BEGIN SOLUTION`
    region     the lines between two markers: a solution, a hidden test or a mark scheme
    visible    what is left of a cell when its regions are taken out
    answer     a cell that a student fills in
    test       a cell that gives marks by itself
    given      any other code cell

Reading order:
    notebooks.py      read a notebook's file
    markup.py         markers and regions
    headings.py       a name and its marks
    lab.py            what each cell is for
    student_copy.py   the lab without its secrets; colab.py adds a cell to it
    cell_code.py      the Python in a cell, and the names that it sets and reads
    mentions.py       the files that a text names
    lab_folder.py     the files beside a lab, and who may have each
"""
