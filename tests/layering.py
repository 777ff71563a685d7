"""Checks that includes point one way. Usage: layering.py SOURCE_FOLDER"""

import re
import sys
from pathlib import Path

GUI = r"<Q(Widget|Application|GuiApplication|Color|Image|Painter|Quick\w*)>"
# Where a rule holds, what may not be included there, and why.
RULES = [
    (r"runtime/", r'"editor/|<Q', "the runtime uses neither the editor nor Qt"),
    (r"runtime/(?!player/)", r'<SDL|"runtime/player/', "only the player knows SDL"),
    (r"runtime/(sim|replay|bots|forecast)/", r'nlohmann|content/loader', "the simulation knows no JSON"),
    (r"runtime/(base|script|content|bundle)/", r'"runtime/(sim|replay|bots)/', "content is below play"),
    (r"runtime/sim/", r"<(chrono|random|unordered_\w+|iostream|fstream)>", "the simulation is pure"),
    (r"editor/(?!ui/)", rf'"editor/ui/|"runtime/player/|{GUI}', "only ui/ has a display"),
    (r"editor/(?!cli/)", r'"editor/cli/', "nothing builds on the command line"),
    (r"editor/ui/panels/(\w+)/", r'"editor/ui/panels/(?!{0}/)', "panels do not include each other"),
]


def main() -> int:
    root = Path(sys.argv[1])
    files = [file for part in ("runtime", "editor") for file in (root / part).rglob("*.[ch]*")]
    assert files, "no sources were found"
    breaches = 0
    for file in files:
        name = file.relative_to(root).as_posix()
        for line in re.findall(r"^#include .*", file.read_text("utf-8"), re.MULTILINE):
            for place, forbidden, reason in RULES:
                match = re.match(place, name)
                if match and re.search(forbidden.format(*match.groups()), line):
                    print(f"{name}: {line}: {reason}")
                    breaches += 1
    return 1 if breaches else 0


if __name__ == "__main__":
    sys.exit(main())
