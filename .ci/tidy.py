"""Runs clang-tidy on all sources and tests. Usage: tidy.py BUILD_FOLDER [FOLDER...]

Most of clang-tidy's time goes into the libraries' headers, so the files of one folder are checked
as one unit; their file-local names must therefore differ. A unit that passed is skipped until
something that it reads changes.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "playbench-tidy"


def flags_of(command: str) -> tuple[str, ...]:
    """What decides the meaning of the code. GCC's precompiled headers are of no use to clang."""
    words = shlex.split(command)
    flags = [word for word in words if word.startswith(("-D", "-I", "-std=", "-fPIC", "-fopenmp"))]
    flags += [f"-isystem{folder}" for word, folder in zip(words, words[1:]) if word == "-isystem"]
    return tuple(flags)


def find_units(build: Path) -> dict[tuple[Path, tuple[str, ...]], list[Path]]:
    units: dict[tuple[Path, tuple[str, ...]], list[Path]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        file = Path(entry["file"]).resolve()
        if not file.is_relative_to(build):
            units.setdefault((file.parent, flags_of(entry["command"])), []).append(file)
    return units


def fingerprint(unit: Path, flags: tuple[str, ...]) -> str:
    rule = subprocess.check_output(["c++", "-MM", *flags, str(unit)], text=True)
    digest = hashlib.sha256(subprocess.check_output([TIDY, "--version"]) + repr(flags).encode())
    for file in [ROOT / ".clang-tidy", *shlex.split(rule.replace("\\\n", ""))[1:]]:
        digest.update(Path(file).read_bytes())
    return digest.hexdigest()


def check(build: Path, folder: Path, flags: tuple[str, ...], files: list[Path]) -> bool:
    name = "_".join(folder.relative_to(ROOT).parts)
    unit = build / "tidy" / f"{name}_{min(files).name}"
    unit.write_text("".join(f'#include "{file}" // NOLINT\n' for file in sorted(files)), "utf-8")
    stamp = PASSED / fingerprint(unit, flags)
    if stamp.exists():
        return True
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    wanted = [Path(folder).resolve() for folder in sys.argv[2:]] or [ROOT]
    (build / "tidy").mkdir(exist_ok=True)
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = [
            pool.submit(check, build, folder, flags, files)
            for (folder, flags), files in find_units(build).items()
            if any(folder.is_relative_to(one) for one in wanted)
        ]
    failures = sum(not result.result() for result in results)
    print(f"clang-tidy: {len(results)} units, {failures} with findings")
    return 1 if failures or not results else 0


if __name__ == "__main__":
    sys.exit(main())
