"""Make a virtual environment, or say in one line why this Python cannot."""

import importlib.util
import sys
import venv

if tuple(sys.version_info) < (3, 11):
    sys.exit("Klondike Race needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")
if importlib.util.find_spec("ensurepip") is None:
    sys.exit("This Python cannot make virtual environments. On Debian or Ubuntu: apt install python3-venv")
venv.create(sys.argv[1], with_pip=True, symlinks=sys.platform != "win32")
