"""Turn runs into marks, and keep what the teacher typed.

Glossary:
    result     what one student's work gave
    standing   one student's marks: their result, with what the teacher typed
    record     what we remember of the last run, so that we can tell what was typed

Reading order, to a student's result:
    lab_faults.py   refuse a lab that would lose marks; trial.py runs it to find more
    grader.py       one student's result; cache.py keeps it for the next run
    results.py      what a result holds; written_answers.py adds the student's words

And from there to marks.csv:
    tables.py       CSV as spreadsheets save it; sheet.py is marks.csv
    record.py       the record; missing_record.py makes one for a folder that has none
    standings.py    bring together what the tests gave and what the teacher typed
    folder.py       write the folder of marks, and lose nothing that was in it
"""
