"""What a course needs around its notebooks.

Reading order:
    labs/          read a teacher's notebook, and the files beside it
    handing_out/   copies for students, in a folder or on a site
    marking/       from submissions to marks
    validating/    fail a broken notebook under nbval
    command.py     the `widget2048` command; terminal.py and sockets.py serve the commands
"""
