"""Runs the horde workload in Godot 3 and in Playbench by turns, and prints the ratio.

Usage: against_godot.py BENCHMARKS_PROGRAM GODOT_PROJECT [ENEMIES]
"""

import json
import os
import statistics
import subprocess
import sys

ROUNDS = 3


def output_of(command: list[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def in_godot(project: str, enemies: int, separates: bool) -> dict[str, float]:
    output = output_of(["godot3-server", "--path", project, "--fixed-fps", "60", f"--n={enemies}",
                        "--sep=area" if separates else "--sep=none",
                        "--warm=300", "--ticks=600"])  # fmt: skip
    line = next(line for line in output.splitlines() if line.startswith("RESULT"))
    fields = dict(field.split("=") for field in line.split()[1:])
    return {name: float(fields[name]) for name in ("ns_per_enemy_tick", "hits", "contacts")}


def in_playbench(program: str, enemies: int, separates: bool) -> dict[str, float]:
    output = output_of([program, f"--benchmark_filter=^horde/{enemies}/{60 * separates}/", "--benchmark_format=json"])
    result = json.loads(output)["benchmarks"][0]
    return {"ns_per_enemy_tick": result["real_time"] / enemies,
            "hits": result["hits"], "contacts": result["contacts"]}  # fmt: skip


def measure(enemies: int, separates: bool) -> None:
    ratios = []
    for _ in range(ROUNDS):
        results = {"Godot": in_godot(sys.argv[2], enemies, separates),
                   "Playbench": in_playbench(sys.argv[1], enemies, separates)}  # fmt: skip
        for engine, result in results.items():
            print(f"{engine:10}", "  ".join(f"{name} {value:.1f}" for name, value in result.items()))
        ratios.append(results["Godot"]["ns_per_enemy_tick"] / results["Playbench"]["ns_per_enemy_tick"])
    print(f"At {enemies} enemies {'with' if separates else 'without'} separation, "
          f"Playbench is {statistics.median(ratios):.0f} times as fast "
          f"(median of {ROUNDS} rounds, from {min(ratios):.0f} to {max(ratios):.0f}).")  # fmt: skip


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for separates in (False, True):
        measure(int(sys.argv[3]) if len(sys.argv) > 3 else 10000, separates)


if __name__ == "__main__":
    main()
