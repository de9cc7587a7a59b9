"""Mark a class's submissions: python -m widget2048.grade NOTEBOOK SUBMISSIONS"""

import sys

from .course.marking.command import main

if __name__ == "__main__":
    sys.exit(main())
