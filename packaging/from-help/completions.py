"""Completion for Bash, Zsh and fish: subcommands, options, their choices, paths and the ids of runs."""

import re
from collections.abc import Collection, Iterator
from shlex import quote

from helptext import Command, first_sentence

RUN_IDS = r"""reins-cli list --json 2>/dev/null | sed -E 's/.*"run":"([^"]+)".*/\1/'"""


def kind_of(value: str, choices: Collection[str] = ()) -> tuple[str, str]:
    """What an option's value or an operand can be, and for "words", which."""
    if words := choices or (value.split("|") if "|" in value else ()):
        return "words", " ".join(words)
    kinds = {"FILE": "file", "PROGRAM": "file", "DIR": "folder", "RUN": "run"}
    return kinds.get(value.strip("[]").partition("_")[0], "text"), ""


def bash(program: Command) -> str:
    def action(value: str, choices: Collection[str] = ()) -> str:
        kind, words = kind_of(value, choices)
        actions = {"file": "_filedir", "folder": "_filedir -d", "run": f"offer=$({RUN_IDS})", "text": ":"}
        return actions.get(kind, f"offer={quote(words)}")

    def cases(command: Command) -> Iterator[str]:
        yield "case $prev in"
        for option in command.options:
            if option.value:
                yield f"{'|'.join(option.names)}) {action(option.value, option.choices)} ;;"
        names = quote(" ".join(name for option in command.options for name in option.names))
        operands = "; ".join(dict.fromkeys(map(action, command.operands))) or f"offer={names}"
        if command.subcommands:
            operands = "offer=" + quote(" ".join(each.words[-1] for each in command.subcommands))
        yield f"*) if [[ $cur == -* ]]; then offer={names}; else {operands}; fi ;;"
        yield "esac"

    function = "_" + program.name.replace("-", "_")
    lines = [f"{function}() {{", "local cur prev words cword split offer=", "_init_completion -s || return"]
    lines += ["case $((cword > 1))${words[1]} in"]
    for subcommand in program.subcommands:
        lines += [f"1{subcommand.words[-1]})", *cases(subcommand), ";;"]
    lines += ["*)", *cases(program), ";;", "esac", 'COMPREPLY+=($(compgen -W "$offer" -- "$cur"))', "}"]
    return "\n".join([*lines, f"complete -F {function} {program.name}", ""])


def zsh(program: Command) -> str:
    def action(value: str, choices: Collection[str] = ()) -> str:
        kind, words = kind_of(value, choices)
        actions = {"file": "_files", "folder": "_files -/", "run": f"{{compadd -- $({RUN_IDS})}}", "text": " "}
        return f":{value.strip('[]')}:" + actions.get(kind, f"({words})")

    def arguments(command: Command) -> str:
        specs = [action(operand) for operand in command.operands]
        if command.subcommands:
            described = (quote(f"{each.words[-1]}:{first_sentence(each.summary)}") for each in command.subcommands)
            specs = [f":SUBCOMMAND:{{local -a all=({' '.join(described)}); _describe subcommand all}}"]
        for option in command.options:
            text = re.sub(r"[][\\:]", r"\\\g<0>", first_sentence(option.text))
            value = action(option.value, option.choices) if option.value else ""
            for name in option.names:
                equals = "=" if option.value and name.startswith("--") else ""
                specs.append(f"*{name}{equals}[{text}]{value}")
        return " \\\n  ".join(["_arguments", *map(quote, specs)])

    lines = [f"#compdef {program.name}", "case $((CURRENT > 2))$words[2] in"]
    for subcommand in program.subcommands:
        lines += [f"1{subcommand.words[-1]}) shift words; ((CURRENT--)); {arguments(subcommand)} ;;"]
    return "\n".join([*lines, f"*) {arguments(program)} ;;", "esac", ""])


def fish(program: Command) -> str:
    def literal(text: str) -> str:
        return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"

    def action(value: str, choices: Collection[str] = ()) -> str:
        kind, words = kind_of(value, choices)
        sources = {"folder": "(__fish_complete_directories)", "run": f"({RUN_IDS})"}
        return "-F" if kind == "file" else f"-f -a {literal(sources.get(kind, words))}"

    def rules(command: Command, condition: str) -> Iterator[str]:
        start = f"complete -c {program.name} -n {literal(condition)}"
        for each in command.subcommands:
            yield f"{start} -a {each.words[-1]} -d {literal(first_sentence(each.summary))}"
        for operand in command.operands:
            yield f"{start} {action(operand)}"
        for option in command.options:
            names = " ".join(f"-{'l' if name.startswith('--') else 's'} {name.lstrip('-')}" for name in option.names)
            value = f" -r {action(option.value, option.choices)}" if option.value else ""
            yield f"{start} {names}{value} -d {literal(first_sentence(option.text))}"

    lines = [f"complete -c {program.name} -f"]
    lines += rules(program, "__fish_use_subcommand" if program.subcommands else "true")
    for subcommand in program.subcommands:
        lines += rules(subcommand, f"contains -- {subcommand.words[-1]} (commandline -opc)[2]")
    return "\n".join([*lines, ""])


def scripts(program: Command) -> Iterator[tuple[str, str]]:
    yield f"bash-completion/completions/{program.name}", bash(program)
    yield f"zsh/site-functions/_{program.name}", zsh(program)
    yield f"fish/vendor_completions.d/{program.name}.fish", fish(program)
