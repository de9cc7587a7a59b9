"""Who handed in what.

Glossary:
    export   the zip or folder with everyone's files, as a platform hands it over
    label    what a platform adds to a file's name: `leeann_4021_77_` before `lab.ipynb`
    work     one notebook or script of one student

Reading order:
    files.py       the files in a zip or a folder
    platforms.py   the labels of Canvas, Moodle, Blackboard and Brightspace
    exports.py     share the files out among the students; see also students.py
    works.py       the notebooks and scripts among a student's files
"""
