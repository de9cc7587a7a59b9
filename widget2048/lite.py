"""Build a JupyterLite site with the student notebooks: python -m widget2048.lite"""

import sys

from .course.handing_out.site import main

if __name__ == "__main__":
    sys.exit(main())
