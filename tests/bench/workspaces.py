"""Measures reins-cli in large workspaces, beside git status: workspaces.py REINS_CLI [dependencies|tracked|log|reads|long]..."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from instant_model import InstantModel

CLI = Path(sys.argv[1]).resolve()


@contextmanager
def repository(tracked):
    """It lies beside the build, since /tmp may be in memory, where a sync is free."""
    with tempfile.TemporaryDirectory(dir=CLI.parent) as name:
        work = Path(name) / "work"
        fill(work / "src", tracked)
        (work / ".gitignore").write_text("node_modules\n")
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"], ["gc", "-q"]):
            git(work, *arguments)
        yield work


def fill(folder, count):
    for number in range(count):
        package = folder / str(number // 50)
        package.mkdir(parents=True, exist_ok=True)
        (package / f"{number}.js").write_text(str(number).ljust(1000, "."))


def install(folder, first, count):
    """The files of one package are hard links to each other, which are far quicker to make."""
    for number in range(first // 100, count // 100):
        package = folder / str(number)
        package.mkdir(parents=True)
        (package / "index.js").write_text(str(number).ljust(1000, "."))
        for other in range(99):
            os.link(package / "index.js", package / f"{other}.js")


def git(work, *arguments):
    """Gives the milliseconds that it took."""
    start = time.perf_counter()
    settings = ["-c", "user.name=bench", "-c", "user.email=bench@example.org", "-c", "gc.auto=0"]
    subprocess.run(["git", "-C", work, *settings, *arguments], check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - start) * 1000


def cli(data, *arguments):
    """Gives the first line of its output, and its peak memory in MiB."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(data.parent), "LC_ALL": "C.UTF-8", "OPENAI_API_KEY": "none"}
    peak, output = data.parent / "peak", data.parent / "output"
    command = ["/usr/bin/time", "-f", "%M", "-o", peak, CLI, *arguments, "--data-dir", data]
    with output.open("w+") as file:
        subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=file, check=True)
        file.seek(0)
        return file.readline(), int(peak.read_text()) / 1024


def run(work, data, model, *more):
    """Gives the run's id, and the milliseconds to its first request."""
    launched = time.perf_counter()
    first, _ = cli(
        *(data, "run", "--json", "--strategy", "tools", "--task", "Work.", "--approve", "workspace", "--workspace", work),
        *("--base-url", model.url, "--model", "gpt-4o-mini", "--api", "chat", "--max-steps", "100000"),
        *("--budget", "0", *more),
    )
    return json.loads(first)["run"], (model.first_request - launched) * 1000


def shell(command):
    return lambda step: [("execute_shell", {"command": command.format(step=step)})]


def first_request_command_and_fork(work):
    with tempfile.TemporaryDirectory(dir=work.parent) as name, InstantModel(7, shell("echo {step}")) as model:
        data = Path(name) / "data"
        parent, first = run(work, data, model)
        with InstantModel(0) as other:
            launched = time.perf_counter()
            cli(data, "fork", parent, "--step", "1", "--base-url", other.url, "--workspace", Path(name) / "fork")
            return first, median(model.gaps) * 1000, (other.first_request - launched) * 1000, git(work, "status")


def row(what, work):
    columns = zip(*(first_request_command_and_fork(work) for _ in range(7)))
    print(f"| {what} | " + " | ".join(f"{median(column):.1f} ms" for column in columns) + " |", flush=True)


def dependencies():
    print("| Workspace | First request | Shell command | Fork | git status |\n|---|---|---|---|---|")
    with repository(50) as work:
        row("50 tracked files", work)
        for first, count in ((0, 30_000), (30_000, 300_000)):
            install(work / "node_modules", first, count)
            os.sync()
            row(f"and {count:,} in node_modules", work)


def tracked():
    with repository(10_000) as work:
        os.sync()
        row("10,000 tracked files", work)


def bytes_in(folder):
    return sum(path.stat().st_blocks * 512 for path in folder.rglob("*"))


def log():
    with repository(1) as work:
        (work / "app.log").write_text("".join(f"{n:09} GET /item/{os.urandom(8).hex()} 200\n" for n in range(512_000)))
        sizes = []
        for appends in (0, 20):
            with InstantModel(appends + 1, shell("test {step} = 1 || echo line {step} >> app.log")) as model:
                run(work, work.parent / f"data-{appends}", model)
                sizes.append(bytes_in(work.parent / f"data-{appends}") / 1e6)
        print(f"A log of {(work / 'app.log').stat().st_size / 1e6:.0f} MB takes {sizes[0]:.1f} MB; 20 appends add {sizes[1] - sizes[0]:.2f} MB.")


def reads():
    with repository(1000) as work:
        for count in (100, 1000):
            calls = [("read_file", {"filename": f"src/{n // 50}/{n}.js"}) for n in range(count)]
            with InstantModel(1, lambda _, calls=calls: calls) as model:
                run(work, work.parent / f"data-{count}", model, "--context-window", "1000000")
                print(f"{count:,} reads in one reply take {model.gaps[0] * 1000:.0f} ms.")


def long():
    with repository(1) as work, InstantModel(10_000) as model:
        data = work.parent / "data"
        long_run, _ = run(work, data, model, "--context-window", "16384")
        early, late = (sum(model.gaps[last - 500 : last]) * 2 for last in (1000, 10_000))
        print(f"A step takes {early:.1f} ms near step 1,000, and {late:.1f} ms near step 10,000.")
        print(f"Comparing the run with itself takes {cli(data, 'compare', long_run, long_run)[1]:.0f} MiB.")
        for form in ("md", "html", "json"):
            print(f"Its export as {form} takes {cli(data, 'export', long_run, '-o', work.parent / f'run.{form}')[1]:.0f} MiB.")


if __name__ == "__main__":
    cases = {case.__name__: case for case in (dependencies, tracked, log, reads, long)}
    for case in sys.argv[2:] or cases:
        cases[case]()
