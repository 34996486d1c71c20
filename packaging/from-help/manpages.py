"""A manual page for each program and subcommand."""

from collections.abc import Iterator

from helptext import Command, first_sentence

FILES = {
    "~/.local/share/reins": "The journal of runs, the settings and downloaded models. --data-dir names another folder.",
    "~/Reins": "A workspace for each run that is given none.",
}


def roff(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-").replace("~", r"\(ti").strip()


def entry(term: str, text: str, value: str = "") -> list[str]:
    return [".TP", rf"\fB{roff(term)}\fR" + (rf" \fI{roff(value)}\fR" if value else ""), roff(text)]


def page(command: Command, version: str, date: str) -> str:
    title = "-".join(command.words)
    lines = [f'.TH {title.upper()} 1 {date} "Reins {version}"', ".nh", ".ad l"]
    lines += [".SH NAME", rf"{title} \- {roff(first_sentence(command.summary))}"]
    lines += [".SH SYNOPSIS", rf"\fB{roff(command.name)}\fR {' '.join([*command.operands, '[options]'])}"]
    lines += [".SH DESCRIPTION", roff(command.summary)]
    for note in command.notes:
        lines += [".PP", roff(note)]
    if command.subcommands:
        lines += [".SH SUBCOMMANDS", "Each has a page of its own, such as", r".BR reins\-cli\-run (1)."]
    for subcommand in command.subcommands:
        lines += entry(subcommand.words[-1], subcommand.summary, " ".join(subcommand.operands))
    lines += [".SH OPTIONS"]
    for option in command.options:
        lines += entry(", ".join(option.names), option.text, option.value)
        for choice, meaning in option.choices.items():
            lines += [".RS", *entry(choice, meaning), ".RE"]
    lines += [".SH FILES"]
    for path, text in FILES.items():
        lines += entry(path, text)
    others = [rf"\fB{roff(name)}\fR(1)" for name in ("reins", "reins-cli") if name != title]
    return "\n".join([*lines, ".SH SEE ALSO", ", ".join(others), ""])


def pages(program: Command, version: str, date: str) -> Iterator[tuple[str, str]]:
    for command in [program, *program.subcommands]:
        yield f"man/man1/{'-'.join(command.words)}.1", page(command, version, date)
