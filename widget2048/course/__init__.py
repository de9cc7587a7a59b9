"""What a course needs around its notebooks: handouts, a site, marks and validation.

Glossary:
    lab        a teacher's notebook, with the solutions and the tests
    marker     a line such as `### BEGIN SOLUTION`
    region     the lines between two markers: a solution, a hidden test or a mark scheme
    visible    what is left of a cell when its regions are taken out
    handout    the students' copy of a lab, with the files that it needs
    answer     a cell that a student fills in
    test       a cell that gives marks by itself
    given      any other code cell

Reading order:
    notebooks.py     read a notebook's file
    markup.py        markers and regions
    headings.py      a name and its marks
    lab.py           what each cell of a lab is for; student_copy.py leaves the secrets out
    cell_code.py     the Python in a cell, and the names that it sets and reads
    mentions.py      the files that a text names
    lab_folder.py    the files beside a lab, and who may have each
    set_up.py        the lines that a handout gains for Colab
    handing_out/     copies for students, in a folder or on a site; command.py starts it
    marking/         from submissions to marks
    plugin.py        fail a notebook under nbval
"""
