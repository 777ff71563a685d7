"""Writes a program's manual page and bash completion from its --help. Usage: from_help.py PROGRAM"""

import gzip
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

EXIT_STATUS = "0 if all is fine; 1 if the content, a file or an expectation is at fault; 2 for wrong usage or if reading or writing failed."


@dataclass
class Help:
    summary: str
    usage: str
    # Each entry as it is written, and what it means, under a heading such as "Options".
    sections: dict[str, list[list[str]]]

    def arguments(self) -> list[list[str]]:
        return [entry for name, entries in self.sections.items() if name != "Subcommands" for entry in entries]

    def options(self) -> str:
        return " ".join(re.findall(r"--[a-z-]+", " ".join(term for term, _ in self.arguments())))


def read_help(*command: str) -> Help:
    """Reads the layouts of both CLI11 and Qt."""
    found = Help("", "", {})
    entries: list[list[str]] = []
    for line in subprocess.check_output([*command, "--help"], text=True).splitlines():
        if line.startswith("Usage: "):
            found.usage = line.removeprefix("Usage: ").replace(command[0], Path(command[0]).name)
        elif re.fullmatch(r"\w+:", line):
            entries = found.sections.setdefault(line[:-1], [])
        elif line.startswith("   "):
            entries[-1][1] = f"{entries[-1][1]} {line.strip()}".strip()
        elif line.startswith("  "):
            term, _, meaning = line.strip().partition("  ")
            entries.append([term.replace(" REQUIRED", ""), meaning.strip()])
        else:
            found.summary = found.summary or line
    return found


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def terms_of(found: Help) -> list[str]:
    return [f".TP\n\\fB{roff(term)}\\fR\n{roff(meaning)}" for term, meaning in found.arguments()]


def manual(name: str, main: Help, commands: dict[str, Help]) -> str:
    lines = [f'.TH {name.upper()} 1 "" Playbench', ".SH NAME", f"{name} \\- {main.summary}"]
    lines += [".SH SYNOPSIS", roff(main.usage), ".SH OPTIONS", *terms_of(main)]
    lines += [".SH COMMANDS"] if commands else []
    for command in commands.values():
        lines += [f".SS {roff(command.usage)}", roff(command.summary) + ".", *terms_of(command)]
    lines += [".SH EXIT STATUS", EXIT_STATUS, ".SH SEE ALSO"]
    return "\n".join([*lines, "The manual starts at share/playbench/README.md, which the packages put under /usr.", ""])


def completion(name: str, main: Help, commands: dict[str, Help]) -> str:
    function = "_" + name.replace("-", "_")
    cases = "".join(f"    {word}) words='{command.options()}' ;;\n" for word, command in commands.items())
    return f"""{function}() {{
    local words='{main.options()}'
    case ${{COMP_WORDS[1]}} in
{cases}    esac
    if [[ $2 != -* ]]; then
        ((COMP_CWORD == 1)) && words='{" ".join(commands)}' || words=
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F {function} {name}
"""


def main() -> None:
    program = sys.argv[1]
    name = Path(program).name
    own = read_help(program)
    commands = {word: read_help(program, word) for word, _ in own.sections.get("Subcommands", [])}
    Path(f"{name}.1.gz").write_bytes(gzip.compress(manual(name, own, commands).encode(), mtime=0))
    Path(f"{name}.bash").write_text(completion(name, own, commands), "utf-8")


if __name__ == "__main__":
    main()
