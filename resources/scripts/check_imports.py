"""The sitecustomize module of a trial's check, which runs with PYTHONSAFEPATH set.

Python would look in the workspace first, where an agent's unittest.py could take the
place of the real one. Here it looks there last.
"""

import os
import sys

script = sys.argv[0] if sys.argv else ""
if os.path.isfile(script):
    sys.path.append(os.path.dirname(os.path.realpath(script)))
sys.path.append(os.getcwd())
