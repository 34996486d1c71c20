"""Usage: python3 from-help FOLDER VERSION DATE PROGRAM...

Fills FOLDER, laid out as /usr/share is, with the programs' manual pages and shell completions.
"""

import shutil
import sys
from pathlib import Path

from completions import scripts
from helptext import read_command
from manpages import pages

folder, version, date, *programs = sys.argv[1:]
shutil.rmtree(folder, ignore_errors=True)
for program in (read_command(Path(path)) for path in programs):
    for name, text in [*pages(program, version, date), *scripts(program)]:
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
