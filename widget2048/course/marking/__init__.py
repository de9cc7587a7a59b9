"""From a class's submissions to marks. A mark is what Restart and Run All gives.

Reading order:
    command.py     the whole run
    submissions/   who handed in what
    running/       run one notebook in a kernel
    marks/         turn runs into marks, and keep what the teacher typed
    reports/       what goes back: the pages, and the files for a platform
"""
