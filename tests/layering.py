"""Checks that includes point one way. Usage: layering.py SOURCE_FOLDER"""

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

# From the bottom up. Each may include those before it.
SIM_LAYERS = ["api", "core", "space", "combat", "brains", "rules", "tick"]

GUI = r"<Q(Widget|Application|GuiApplication|Color|Image|Painter|Quick\w*)>"
# Where a rule holds, what may not be included there, and why.
RULES = [
    (r"runtime/", r'"editor/|<Q', "the runtime uses neither the editor nor Qt"),
    (r"runtime/(?!player/)", r'"runtime/player/', "the player is on top of the runtime"),
    (r"runtime/(?!player/(?:sdl/|main\.cpp))", r'<SDL|<wayland|"runtime/player/sdl/', "only sdl/ knows SDL"),
    (r"runtime/(sim|replay|bots|forecast)/(?!.*state_json)", r'nlohmann|content/loader', "the simulation knows no JSON"),
    (r"runtime/(base|script|content|bundle)/", r'"runtime/(sim|replay|bots)/', "content is below play"),
    (r"runtime/sim/", r"<(chrono|random|unordered_\w+|iostream|fstream)>", "the simulation is pure"),
    (r"(?!runtime/sim/|tests/)", r'"runtime/sim/(?!api/)', "the simulation is used through runtime/sim/api"),
    (r"editor/(?!ui/)", rf'"editor/ui/|"runtime/player/|{GUI}', "only ui/ has a display"),
    (r"editor/(?!cli/)", r'"editor/cli/', "nothing builds on the command line"),
    (r"editor/ui/base/", r'"editor/ui/(?!base/)', "base is the window's lowest layer"),
    (r"editor/ui/widgets/", r'"editor/ui/(?!base/|widgets/)', "widgets use only base"),
    (r"editor/ui/shell/", r'"editor/ui/(features|app)/', "the shell knows no feature by name"),
    (
        r"editor/ui/features/((?:panels/|editors/)?[^/]+)",
        r'"editor/ui/(app/|features/(?!{0}/))',
        "a feature includes neither another feature nor the application",
    ),
]


class Include(NamedTuple):
    file: str  # From the project's root.
    header: str  # From the project's root and in quotes, or a library's in angle brackets.

    def __str__(self) -> str:
        return f"{self.file}: #include {self.header}"


def includes(root: Path) -> Iterator[Include]:
    """Every include in the project. One that is relative to its file is spelled out."""
    for part in ("runtime", "editor", "tests", "examples"):
        for file in sorted((root / part).rglob("*")):
            if file.suffix not in (".h", ".cpp"):
                continue
            name = file.relative_to(root).as_posix()
            lines = re.findall(r'^\s*#\s*include\s*([<"])(.+?)[>"]', file.read_text("utf-8"), re.MULTILINE)
            for opening, path in lines:
                if opening == '"' and (file.parent / path).exists():
                    path = posixpath.join(posixpath.dirname(name), path)
                ours = opening == '"' or (root / path).is_file()
                yield Include(name, f'"{posixpath.normpath(path)}"' if ours else f"<{path}>")


def broken_rules(include: Include) -> Iterator[str]:
    for place, forbidden, reason in RULES:
        match = re.match(place, include.file)
        if match and re.search(forbidden.format(*match.groups()), include.header):
            yield f"{include}: {reason}"
    source = re.match(r"runtime/sim/([^/]+)", include.file)
    target = re.match(r'"runtime/sim/([^/]+)', include.header)
    if source and source[1] not in SIM_LAYERS:
        yield f"{include.file}: is in none of the simulation's layers"
    elif source and target and target[1] not in SIM_LAYERS[: SIM_LAYERS.index(source[1]) + 1]:
        yield f"{include}: a layer includes only those below it"


def arrow(include: Include) -> tuple[str, str]:
    """The two folders that an include joins, seen from the folder that holds both.

    So editor/a/x -> editor/b/y counts as editor/a -> editor/b. The files that lie in a folder
    itself count as one more of its subfolders.
    """
    source = include.file.split("/")[:-1]
    target = include.header.strip('"').split("/")[:-1]
    shared = len(posixpath.commonprefix([source, target]))
    return tuple("/".join((path + ["*"])[: shared + 1]) for path in (source, target))


def cycles(all_includes: list[Include]) -> Iterator[str]:
    """Each cycle between folders, with an include for each of its arrows."""
    arrows: dict[str, dict[str, list[Include]]] = defaultdict(lambda: defaultdict(list))
    for include in all_includes:
        if include.header.startswith('"') and "/" in include.header:
            source, target = arrow(include)
            if source != target:
                arrows[source][target].append(include)
    while True:
        try:
            TopologicalSorter(arrows).prepare()
            return
        except CycleError as error:
            folders = error.args[1][::-1]
        steps = list(zip(folders, folders[1:]))
        lines = [f"  {arrows[a][b][0]} ({len(arrows[a][b])} such)" for a, b in steps]
        yield "\n".join(["a cycle: " + " -> ".join(folders), *lines])
        # Take out its thinnest arrow, to find the next cycle.
        source, target = min(steps, key=lambda step: len(arrows[step[0]][step[1]]))
        del arrows[source][target]


def main() -> int:
    found = list(includes(Path(sys.argv[1])))
    assert found, "no sources were found"
    breaches = [breach for include in found for breach in broken_rules(include)]
    breaches += cycles(found)
    for breach in dict.fromkeys(breaches):
        print(breach)
    return 1 if breaches else 0


if __name__ == "__main__":
    sys.exit(main())
