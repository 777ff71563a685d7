"""Checks that the samples play as they did when their traces were pinned.

The main build plays every pinned run. Builds by other compilers and flags play the first of each
sample, and must also end in the same state as the main build, bit for bit.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PINNED = Path(__file__).with_name("traces.json")
BUILDS = {
    "gcc-plain": ("g++", "-O0"),
    "gcc-native": ("g++", "-O3 -march=native"),
    "clang-plain": ("clang++-19", "-O0"),
    "clang-native": ("clang++-19", "-O3 -march=native"),
}


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{result.stdout}")
    return result.stdout.strip()


def built(main: Path, name: str) -> Path:
    if name == "main":
        return main / "bin/pinned_run"
    compiler, flags = BUILDS[name]
    folder = main / "others" / name
    output_of("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Other",
              f"-DCMAKE_CXX_COMPILER={compiler}", f"-DCMAKE_CXX_FLAGS={flags}")
    output_of("cmake", "--build", folder, "--target", "pinned_run")
    return folder / "bin/pinned_run"


def played(program: Path, bundles: list[Path], *options: str) -> dict[str, tuple[str, str]]:
    """The trace and the state hash of each run, by "sample/mode/bot/seed"."""
    return {
        f"{bundle.name}/{name}": (trace, state)
        for bundle in bundles
        for name, trace, state in map(str.split, output_of(program, bundle, *options).splitlines())
    }


def differences(main: Path, name: str, bundles: list[Path]) -> list[str]:
    pinned: dict[str, str] = json.loads(PINNED.read_text("utf-8"))
    if name == "main":
        traces = {run: trace for run, (trace, _) in played(built(main, name), bundles).items()}
        return [run for run in sorted(pinned | traces) if pinned.get(run) != traces.get(run)]
    wanted = played(built(main, "main"), bundles, "--first")
    found = played(built(main, name), bundles, "--first")
    return [run for run, (_, state) in wanted.items() if found.get(run) != (pinned.get(run), state)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the main build's folder")
    parser.add_argument("builds", nargs="+", choices=["main", *BUILDS])
    parser.add_argument("--pin", action="store_true", help="pin the main build's traces first")
    arguments = parser.parse_args()

    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        samples = sorted(file.parent for file in ROOT.glob("sample_content/*/project.json"))
        bundles = [Path(scratch, sample.name) for sample in samples]
        for sample, bundle in zip(samples, bundles):
            output_of(arguments.folder / "bin/playbench", "export", sample, "-o", bundle)
        if arguments.pin:
            runs = played(built(arguments.folder, "main"), bundles)
            traces = {run: trace for run, (trace, _) in runs.items()}
            PINNED.write_text(json.dumps(traces, indent=2) + "\n", "utf-8")
        for name in arguments.builds:
            different = differences(arguments.folder, name, bundles)
            print(name, f"DIFFERS in {', '.join(different)}" if different else "agrees")
            faults += len(different)
    return 1 if faults or not samples else 0


if __name__ == "__main__":
    sys.exit(main())
