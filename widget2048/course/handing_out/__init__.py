"""Make the students' copies of labs, in a folder or on a site.

Reading order:
    handouts.py   the students' copy of each notebook, and the files that go along
    written.py    write into a folder, and replace only what we wrote there before
    site.py       build a JupyterLite site
    wheel.py      pack the installed package for that site
    site_kernel.py  runs in that site's kernels, and looks after their files
"""
