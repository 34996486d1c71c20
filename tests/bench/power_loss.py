"""Cuts the journal's disk off under running agents, and resumes them: power_loss.py REINS_CLI [FILE_SYSTEM]...

It needs root, for a loop device. The workspace is on another disk, so every command that acted can be seen.
"""

import fcntl
import json
import os
import random
import shutil
import sqlite3
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from instant_model import InstantModel

CLI = Path(sys.argv[1]).resolve()
RUNS = 10
CUTS_IN_A_RUN = 10
# ext4 and XFS share this request, and its flag that writes nothing more to the disk.
SHUT_DOWN = 0x8004587D
WITHOUT_FLUSH = 2


def append_line(step):
    if step % 3 == 0:
        return [("execute_shell", {"command": f"echo {step} >> log.txt"})]
    return [("append_to_file", {"filename": "log.txt", "text": f"{step}\n"})]


@contextmanager
def mounted(folder):
    subprocess.run(["mount", "-o", "loop", folder / "image", folder / "disk"], check=True)
    try:
        yield
    finally:
        # The run's helpers end a moment after it.
        while subprocess.run(["umount", "--quiet", folder / "disk"], check=False).returncode != 0:
            time.sleep(0.05)


def work_until_cut(folder, model, run):
    start = ["run", "--strategy", "tools", "--task", "Keep the log.", "--workspace", folder / "work"]
    start += ["--base-url", model.url, "--model", "gpt-4o-mini", "--api", "chat", "--context-window", "1000000"]
    start += ["--max-steps", "100000", "--budget", "0", "--disk-reserve", "1"]
    command = [CLI, *(["resume", run] if run else start), "--data-dir", folder / "disk/data", "--approve", "workspace"]
    environment = {"PATH": os.environ["PATH"], "HOME": folder / "home", "LC_ALL": "C.UTF-8", "OPENAI_API_KEY": "none"}
    under_way = model.step + 3
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, **quiet) as process:
        while model.step < under_way:
            if process.poll() is not None:
                sys.exit(f"The run ended by itself: {process.stderr.read().decode()}")
            time.sleep(0.002)
        time.sleep(random.uniform(0, 0.15))
        disk = os.open(folder / "disk", os.O_RDONLY)
        fcntl.ioctl(disk, SHUT_DOWN, struct.pack("I", WITHOUT_FLUSH))
        os.close(disk)
        # A command that does not wait for its sync would act now.
        time.sleep(0.02)
        process.kill()


def read_journal(folder):
    """The run's id, and the lines that it has approved. It reads a copy, so that Reins does the recovery."""
    with tempfile.TemporaryDirectory() as copy:
        for file in (folder / "disk/data").glob("journal.sqlite*"):
            shutil.copy(file, copy)
        with closing(sqlite3.connect(Path(copy, "journal.sqlite"))) as journal:
            if journal.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                sys.exit("The journal is damaged")
            approved = journal.execute(
                "SELECT data FROM (SELECT type, lag(data) OVER (ORDER BY seq) AS data FROM events "
                "WHERE type IN ('command', 'decision')) WHERE type = 'decision'"
            )
            arguments = [json.loads(data)["args"] for (data,) in approved]
            lines = {args["text"].strip() if "text" in args else args["command"].split()[1] for args in arguments}
            return journal.execute("SELECT uuid FROM runs").fetchone()[0], lines


def commands_of_one_run(file_system):
    with tempfile.TemporaryDirectory(dir=CLI.parent) as name, InstantModel(100_000, append_line) as model:
        model.handle_error = lambda *_: None
        folder = Path(name)
        for part in ("disk", "work"):
            (folder / part).mkdir()
        subprocess.run(["truncate", "--size", "600M", folder / "image"], check=True)
        subprocess.run([f"mkfs.{file_system}", "-q", folder / "image"], check=True)
        run = None
        for _ in range(CUTS_IN_A_RUN):
            with mounted(folder):
                work_until_cut(folder, model, run)
            with mounted(folder):
                run, approved = read_journal(folder)
            lines = (folder / "work/log.txt").read_text().split()
            if len(lines) != len(set(lines)):
                sys.exit("A command ran twice")
            if not approved.issuperset(lines):
                sys.exit("A command acted, but the journal has lost its approval")
        model.shutdown()
        return len(lines)


if __name__ == "__main__":
    print("| File system | Cuts | Commands, each run once and recorded |\n|---|---|---|")
    for system in sys.argv[2:] or ("ext4", "xfs"):
        print(f"| {system} | {RUNS * CUTS_IN_A_RUN} | {sum(commands_of_one_run(system) for _ in range(RUNS)):,} |", flush=True)
