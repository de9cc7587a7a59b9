"""What goes back to the teacher, the students and the platform.

Reading order:
    feedback.py     a student's page; feedback_zip.py packs the pages for a platform
    class_page.py   index.html
    gradebook.py    gradebook.csv
"""
