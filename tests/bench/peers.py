"""Measures reins-cli beside LangGraph and tiktoken: peers.py REINS_CLI [steps|launch|growth|tokens]..."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import mean, median
from types import SimpleNamespace

from instant_model import InstantModel

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
CLI = Path(sys.argv[1]).resolve()


def reins(url, folder, window=1_000_000):
    return [
        *(CLI, "run", "--strategy", "tools", "--task", "Write the notes.", "--approve", "workspace"),
        *("--base-url", url, "--model", "gpt-4o-mini", "--api", "chat", "--context-window", str(window)),
        *("--max-steps", "100000", "--budget", "0", "--workspace", folder / "work", "--data-dir", folder / "data"),
    ]


def langgraph(url, folder):
    return [sys.executable, HERE / "langgraph_agent.py", url, folder / "work"]


def bare(url, folder, like):
    growth = (like.last_bytes - like.first_bytes) // len(like.gaps)
    return [CLI.parent / "reins_bench_bare_steps", url, folder, str(like.first_bytes), str(growth)]


@contextmanager
def run(command, steps, **options):
    """One whole run in a new folder. It lies beside the build, since /tmp may be in memory, where a sync is free."""
    with tempfile.TemporaryDirectory(dir=CLI.parent) as name, InstantModel(steps) as model:
        folder = Path(name)
        (folder / "work").mkdir()
        # GNU time, because a child of this process would inherit its peak memory.
        timed = ["/usr/bin/time", "-f", "%M", "-o", folder / "peak", *command(model.url, folder, **options)]
        environment = {"PATH": os.environ["PATH"], "HOME": name, "LC_ALL": "C.UTF-8", "OPENAI_API_KEY": "none"}
        launched = time.perf_counter()
        subprocess.run(timed, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
        model.shutdown()
        if len(list((folder / "work").iterdir())) != steps:
            sys.exit(f"{command.__name__} did not write {steps} files")
        yield SimpleNamespace(
            folder=folder,
            launch=(model.first_request - launched) * 1000,
            gaps=[gap * 1000 for gap in model.gaps],
            first_bytes=model.first_bytes,
            last_bytes=len(model.last_body),
            calls_in_last_request=model.last_body.count(b"tool_call_id"),
            peak=int((folder / "peak").read_text()) / 1024,
        )


def row(what, peer, ours, unit):
    print(f"| {what} | {peer:,.2f} {unit} | {ours:,.2f} {unit} | {peer / ours:.2f} |", flush=True)


def steps():
    peers, ours, floors = [], [], []
    # They take turns, so that they meet the same noise. No folder goes before the end, since ext4 is slow to make
    # a file after many were deleted, which would add the same to both and flatter the ratio.
    with ExitStack() as folders:
        for _ in range(15):
            ours.append(folders.enter_context(run(reins, 500)))
            floors.append(folders.enter_context(run(bare, 500, like=ours[0])))
            os.sync()
        peers.append(folders.enter_context(run(langgraph, 500)))
    if any(result.calls_in_last_request != 500 for result in peers + ours):
        sys.exit("The whole history was not sent")
    for name, part in (("1 to 50", slice(50)), ("451 to 500", slice(-50, None))):
        peer, own, floor = (median(median(result.gaps[part]) for result in side) for side in (peers, ours, floors))
        row(f"Overhead, steps {name}", peer, own, "ms")
        row(f"A bare loop in the peer's place, steps {name}", floor, own, "ms")
    own, floor = (median(mean(result.gaps) for result in side) for side in (ours, floors))
    row("A bare loop in the peer's place, mean of all steps", floor, own, "ms")
    row("Peak memory at 500 steps", peers[0].peak, median(result.peak for result in ours), "MiB")


def launch():
    def once(command):
        with run(command, 1) as result:
            return result.launch

    row("Launch to first request", *(median(once(side) for _ in range(5)) for side in (langgraph, reins)), "ms")


def growth():
    with run(reins, 10_000, window=16_384) as ours, closing(sqlite3.connect(ours.folder / "data/journal.sqlite")) as journal:
        for last in (1_000, 10_000):
            (size,) = journal.execute(
                "SELECT avg(bytes) FROM (SELECT sum(length(data) + coalesce(length(detail), 0)) AS bytes "
                "FROM events WHERE step > ? AND step <= ? GROUP BY step)",
                (last - 500, last),
            ).fetchone()
            milliseconds = mean(ours.gaps[last - 500 : last])
            print(f"| The 500 steps up to {last:,}, a step | | {milliseconds:.2f} ms, {size:,.0f} bytes of events | |")
        print(f"| Peak memory at 10,000 steps | | {ours.peak:.1f} MiB | |", flush=True)


def tokens():
    import tiktoken
    from tiktoken.load import load_tiktoken_bpe
    from tiktoken_ext import openai_public

    # tiktoken would download the vocabularies that are in the source tree.
    os.environ["TIKTOKEN_CACHE_DIR"] = ""
    openai_public.load_tiktoken_bpe = lambda url, **_: load_tiktoken_bpe(
        str(SOURCE / "resources/tokenizers" / url.rsplit("/", 1)[1])
    )
    patterns = ("docs/**/*.md", "app/**/*.cpp", "ui/**/*.cpp")
    text = "".join(path.read_text() for pattern in patterns for path in sorted(SOURCE.glob(pattern))) * 5

    def best_rate(count):
        def once():
            start = time.perf_counter()
            return count(), len(text.encode()) / 1e6 / (time.perf_counter() - start)

        return max(once() for _ in range(3))

    with tempfile.NamedTemporaryFile("w") as file:
        print(text, end="", file=file, flush=True)
        for name in ("cl100k_base", "o200k_base"):
            encoding = tiktoken.Encoding(**getattr(openai_public, name)())
            peer_count, peer = best_rate(lambda: len(encoding.encode_ordinary(text)))
            our_count, ours = best_rate(lambda: int(subprocess.check_output([CLI, "tokens", "--encoding", name, file.name])))
            if peer_count != our_count:
                sys.exit(f"{name}: tiktoken counts {peer_count} and Reins {our_count}")
            row(f"Token counting, {name}", peer, ours, "MB/s")


if __name__ == "__main__":
    cases = {case.__name__: case for case in (steps, launch, growth, tokens)}
    print("| | Peer | Reins | Peer ÷ Reins |\n|---|---|---|---|")
    for case in sys.argv[2:] or cases:
        cases[case]()
