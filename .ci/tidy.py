"""Runs clang-tidy on all sources and tests. Usage: tidy.py BUILD_FOLDER

Most of clang-tidy's time goes into the libraries' headers, so neighbouring files are checked as
one unit. Those whose file-local names clash with another's go into a second. A unit that passed is
skipped until something that it reads changes.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
COMPILE_ERROR = "[clang-diagnostic-error]"
MOST_FILES = 70
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "playbench-tidy"


def flags_of(command: str) -> tuple[str, ...]:
    """What decides the meaning of the code. GCC's precompiled headers are of no use to clang."""
    words = shlex.split(command)
    flags = [word for word in words if word.startswith(("-D", "-I", "-std=", "-fPIC", "-fopenmp"))]
    flags += [f"-isystem{folder}" for word, folder in zip(words, words[1:]) if word == "-isystem"]
    return tuple(flags)


def files_in(source: Path) -> list[Path]:
    """The build compiles a folder as one unit, which includes its files."""
    if source.parent.name != "Unity":
        return [source]
    return [Path(name).resolve() for name in re.findall(r'#include "(.+)"', source.read_text("utf-8"))]


def sources_by_flags(build: Path) -> dict[tuple[str, ...], list[Path]]:
    groups: dict[tuple[str, ...], list[Path]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        for file in files_in(Path(entry["file"]).resolve()):
            if not file.is_relative_to(build):
                groups.setdefault(flags_of(entry["command"]), []).append(file)
    return groups


def halves(files: list[Path]) -> list[list[Path]]:
    return [files[: len(files) // 2], files[len(files) // 2 :]]


def batches(files: list[Path]) -> list[list[Path]]:
    if len(files) <= MOST_FILES:
        return [files]
    return [batch for half in halves(files) for batch in batches(half)]


def apart(files: list[Path], errors: str) -> list[list[Path]]:
    """The files that compile together, and those that the compiler's errors lie in."""
    blamed = {line.split(":")[0] for line in errors.splitlines() if COMPILE_ERROR in line}
    parts = [[file for file in files if (str(file) in blamed) == side] for side in (False, True)]
    return parts if all(parts) else halves(files)


def fingerprint(unit: Path, flags: tuple[str, ...]) -> str:
    rule = subprocess.check_output(["c++", "-MM", *flags, str(unit)], text=True)
    digest = hashlib.sha256(subprocess.check_output([TIDY, "--version"]) + repr(flags).encode())
    for file in [ROOT / ".clang-tidy", *shlex.split(rule.replace("\\\n", ""))[1:]]:
        digest.update(Path(file).read_bytes())
    return digest.hexdigest()


def check(build: Path, flags: tuple[str, ...], files: list[Path]) -> bool:
    unit = build / "tidy" / "_".join(files[0].relative_to(ROOT).parts)
    unit.write_text("".join(f'#include "{file}" // NOLINT\n' for file in files), "utf-8")
    stamp = PASSED / fingerprint(unit, flags)
    if stamp.exists():
        return True
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    passed = result.returncode == 0
    if COMPILE_ERROR in result.stdout and len(files) > 1:
        passed = all([check(build, flags, part) for part in apart(files, result.stdout)])
    elif not passed:
        print(result.stdout or result.stderr, flush=True)
    if passed:
        stamp.touch()
    return passed


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    (build / "tidy").mkdir(exist_ok=True)
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = [
            pool.submit(check, build, flags, batch)
            for flags, files in sources_by_flags(build).items()
            for batch in batches(sorted(files))
        ]
    failures = sum(not result.result() for result in results)
    print(f"clang-tidy: {len(results)} units, {failures} with findings")
    return 1 if failures or not results else 0


if __name__ == "__main__":
    sys.exit(main())
