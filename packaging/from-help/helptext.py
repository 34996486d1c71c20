"""Reads what the programs say of themselves in --help. The manual pages and shell completions are made from it."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Option:
    names: list[str]
    value: str
    text: str
    choices: dict[str, str]


@dataclass
class Command:
    words: list[str]
    operands: list[str]
    summary: str
    notes: list[str]
    options: list[Option]
    subcommands: list["Command"]

    @property
    def name(self) -> str:
        return " ".join(self.words)


def read_option(names: str, value: str, lines: str) -> Option:
    # An option that takes one of several words gives each a line, as "word: meaning".
    text, *pairs = (" ".join(part.split()) for part in re.split(r"\n +([a-z]+): (?=[A-Z])", lines))
    return Option(names.split(", "), value, text, dict(zip(pairs[::2], pairs[1::2], strict=True)))


def read_command(program: Path, *subcommand: str) -> Command:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8", "ASAN_OPTIONS": "detect_leaks=0"}
    asked = subprocess.run([program, *subcommand, "--help"], env=environment, capture_output=True, encoding="utf-8")
    if asked.returncode != 0:
        raise SystemExit(f"{program} --help failed: {asked.stderr}")
    usage, _, body = asked.stdout.partition("\n")
    prose, _, table = body.partition("\nOptions:\n")
    table = table.partition("\nArguments:\n")[0]
    words = [program.name, *subcommand]
    operands = usage.rpartition(" ".join(words))[2].replace("[options]", "").split()

    if operands == ["SUBCOMMAND"]:
        subcommands = [read_command(program, name) for name in re.findall(r"^  (\S+)", prose, re.MULTILINE)]
        notes = re.findall(r"^\S.*", prose, re.MULTILINE)
        switches = [Option(["--help"], "", "Show help.", {}), Option(["--version"], "", "Show the version.", {})]
        return Command(words, operands, "Run and debug LLM agents in a terminal.", notes, switches, subcommands)

    rows = re.findall(r"^  (-\S+(?: -\S+)*)(?: <(.+?)>)? +(.*(?:\n {3,}.*)*)", table, re.MULTILINE)
    if not rows or len(rows) != len(re.findall(r"^  \S", table, re.MULTILINE)):
        raise SystemExit(f"The options in {' '.join(words)} --help are not in the form that {__file__} reads.")
    summary, *notes = filter(None, prose.splitlines())
    return Command(words, operands, summary, notes, [read_option(*row) for row in rows], [])


def first_sentence(text: str) -> str:
    return re.split(r"\.(?: |$)", text)[0]
