"""From a class's submissions to marks. A mark is what Restart and Run All gives.

Glossary:
    export     the zip or folder with everyone's files, as a platform hands it over
    layout     how an export's paths say who handed in what
    label      what a platform adds to a file's name: `leeann_4021_77_` before `lab.ipynb`
    work       one notebook or script of one student
    step       a cell to run: the student's, or the teacher's in its place
    statement  one unindented piece of a cell, with its body; a fault loses only that much
    journal    the file in which a kernel tells what it is running, and what came of it
    verdict    what one test gave
    result     what one student's work gave
    sheet      marks.csv, in which the teacher also types
    standing   one student's marks: their result, with what the teacher typed
    record     what we remember of the last run, so that we can tell what the teacher typed

Reading order, from a submission to its result:
    command.py        the whole run
    lab_faults.py     refuse a lab that would lose marks
    files.py          the files in a zip or a folder
    platforms.py      the layouts of Canvas, Moodle, Blackboard and Brightspace
    exports.py        who handed in what; see also students.py and by_name.py
    works.py          the notebooks and scripts among a student's files
    places.py         find the lab's cells in a student's notebook
    meanings.py       what the names in a test mean
    steps.py          the cells to run, in order; given_code.py keeps any from running twice
    workplace.py      the folder in which they run
    kernel.py         start a kernel, watch its limits and end it
    journal.py        what that kernel tells us
    running.py        run the steps, and start again without a statement that had to be stopped
    inside/           what runs in the kernel
    solution.py       run the lab itself; trial.py refuses one that marks wrongly
    results.py        verdicts and notes; written_answers.py and markdown.py add the words
    marker.py         one student's result; cache.py keeps it for the next run

And from the results to what the teacher gets:
    tables.py         CSV as spreadsheets save it
    record.py         the record; first_form.py makes one for a folder that has none
    sheet.py          marks.csv
    standings.py      bring together what the tests gave and what the teacher typed
    folder.py         write the folder of marks, and lose nothing that was in it
    feedback.py       a student's page; feedback_zip.py packs the pages for a platform
    class_page.py     index.html
    gradebook.py      gradebook.csv
"""
