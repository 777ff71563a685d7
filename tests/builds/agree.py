"""Checks that builds by other compilers and flags give the pinned hash for every sample."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PINNED = Path(__file__).with_name("hashes.json")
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the main build's folder")
    parser.add_argument("builds", nargs="+", choices=["main", *BUILDS])
    parser.add_argument("--pin", action="store_true", help="pin the hashes of the first build")
    arguments = parser.parse_args()
    pinned: dict[str, str] = {} if arguments.pin else json.loads(PINNED.read_text("utf-8"))
    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        samples = sorted(file.parent for file in ROOT.glob("sample_content/*/project.json"))
        for sample in samples:
            output_of(arguments.folder / "bin/playbench", "export", sample, "-o", f"{scratch}/{sample.name}")
        for name in arguments.builds:
            program = built(arguments.folder, name)
            for sample in samples:
                found = output_of(program, f"{scratch}/{sample.name}")
                wanted = pinned.setdefault(sample.name, found) if arguments.pin else pinned.get(sample.name)
                faults += found != wanted
                print(name, sample.name, found, "agrees" if found == wanted else f"DIFFERS from {wanted}")
    if arguments.pin:
        PINNED.write_text(json.dumps(pinned, indent=2) + "\n", "utf-8")
    return 1 if faults or not samples else 0


if __name__ == "__main__":
    sys.exit(main())
