"""Tests an installed Reins from outside its Debian root, so that the root needs nothing for the tests' sake.

REINS_AS_USER is a command that runs its arguments there, in the user's home. REINS_WINDOW replaces `reins`.
With REINS_SCREENSHOTS, ImageMagick saves a picture of the window in that folder.
"""

import json
import os
import pty
import re
import select
import shlex
import subprocess
import time
import unittest
from pathlib import Path

from model import Model

AS_USER = shlex.split(os.environ["REINS_AS_USER"])


def run(*command):
    done = subprocess.run([*AS_USER, *command], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


class Job(unittest.TestCase):
    def setUp(self):
        self.model = Model()
        self.addCleanup(self.model.server_close)
        self.addCleanup(self.model.shutdown)
        self.workspace = run("mktemp", "--directory", "--tmpdir=.", "tides-XXX").strip()
        self.options = ["--task", "Find the times of the tides", "--strategy", "tools", "--approve", "all"]
        self.options += ["--base-url", f"http://{self.model.host}/v1", "--model", "scripted"]
        self.options += ["--allow-host", self.model.host, "--workspace", self.workspace]

    def check_results(self):
        _, python, _, pdf, page = self.model.results
        self.assertIn("home is hidden", python)
        self.assertIn("Low tide is at three", pdf)
        self.assertIn("The page says nine.", page)
        self.assertEqual(run("cat", f"{self.workspace}/product.txt"), "42")

    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(command, stdin=subprocess.DEVNULL, text=True, **options))
        self.addCleanup(process.terminate)
        return process

    def wait_for(self, condition, process, seconds):
        deadline = time.monotonic() + seconds
        while not condition():
            self.assertIsNone(process.poll(), "The window ended")
            self.assertLess(time.monotonic(), deadline, f"The model has had only {self.model.results}")
            time.sleep(0.5)

    def test_command_line(self):
        self.assertIn("low tide at three", run("reins-cli", "run", *self.options))
        self.check_results()

    def test_window(self):
        screen = self.start(["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24"], stdout=subprocess.PIPE)
        display = ":" + screen.stdout.readline().strip()
        program = os.environ.get("REINS_WINDOW", "reins")
        window = self.start([*AS_USER, "env", f"DISPLAY={display}", *shlex.split(program), *self.options])
        # Another program may have to build Reins first.
        self.wait_for(lambda: self.model.results, window, 120 if program == "reins" else 7200)
        self.wait_for(lambda: len(self.model.results) == len(self.model.calls), window, 120)
        self.check_results()
        shown = ["xwininfo", "-display", display, "-root", "-children"]
        self.assertRegex(subprocess.check_output(shown, text=True), r'Reins": \("reins" "reins"\)')
        if program == "reins":
            self.wait_for(lambda: newest_run()["status"] == "finished", window, 120)
        if folder := os.environ.get("REINS_SCREENSHOTS"):
            picture = Path(folder, f"{Path(self.workspace).name}.png")
            subprocess.run(["import", "-display", display, "-window", "root", picture], check=True)


def newest_run():
    return json.loads(run("reins-cli", "list", "--json").splitlines()[0])


class Manuals(unittest.TestCase):
    """Follows Job, whose run it completes."""

    def test_every_option_has_its_page(self):
        subcommands = re.findall(r"^  (\w+)", run("reins-cli", "--help"), re.MULTILINE)
        self.assertIn("run", subcommands)
        for command in [["reins"], ["reins-cli"], *(["reins-cli", name] for name in subcommands)]:
            script = 'QT_QPA_PLATFORM=offscreen "$@" --help && echo ==== && MANWIDTH=200 man "$@"'
            said, page = run("sh", "-c", script, "sh", *command).split("====")
            for option in re.findall(r"(?<!\S)--[\w-]+", said):
                self.assertIn(option, page, command)

    def complete(self, shell, lines):
        """Types each line and a Tab into the shell, and gives what the lines became."""
        run("sh", "-c", "mkdir -p orchard; touch orchid.yaml; rm -f typed; echo 'autoload compinit; compinit' >.zshrc")
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        command = [*AS_USER, "setsid", "--ctty", "--wait", "env", "TERM=xterm", shell, "-i"]
        with subprocess.Popen(command, stdin=far_end, stdout=far_end, stderr=far_end) as process:
            os.close(far_end)
            # Ctrl+A goes to the start of the line.
            os.write(terminal, "".join([*(f"{line}\t\1echo >>typed \n" for line in lines), "exit\n"]).encode())
            deadline = time.monotonic() + 120
            while process.poll() is None and time.monotonic() < deadline:
                if select.select([terminal], [], [], 0.1)[0]:
                    try:
                        os.read(terminal, 65536)
                    except OSError:
                        break
            process.terminate()
        return [line.rstrip("/=") for line in run("cat", "typed").splitlines()]

    def test_tab_completes(self):
        run_id = newest_run()["run"]
        wanted = {
            "reins-cli rew": "reins-cli rewind",
            "reins-cli export --list": "reins-cli export --list-files",
            "reins-cli list --list": "reins-cli list --list",
            "reins-cli run --strategy gr": "reins-cli run --strategy graph",
            "reins-cli run --strategy=gr": "reins-cli run --strategy=graph",
            "reins-cli run --workspace orch": "reins-cli run --workspace orchard",
            "reins-cli run -C orchi": "reins-cli run -C orchid.yaml",
            "reins-cli run --task orchi": "reins-cli run --task orchi",
            "reins-cli tokens orchi": "reins-cli tokens orchid.yaml",
            "reins-cli prompts im": "reins-cli prompts import",
            "reins-cli prompts import orchi": "reins-cli prompts import orchid.yaml",
            f"reins-cli show {run_id[:-1]}": f"reins-cli show {run_id}",
            "reins --hold": "reins --hold-prompts",
            "reins --agent orchi": "reins --agent orchid.yaml",
        }
        for shell in ("bash", "zsh", "fish"):
            with self.subTest(shell):
                self.assertEqual(self.complete(shell, wanted), list(wanted.values()))


if __name__ == "__main__":
    unittest.main(verbosity=2)
