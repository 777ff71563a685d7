"""Fuzzes each reader in turn, from seeds that it takes from the samples. Findings go to BUILD/fuzz/found."""

import argparse
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from asset_seeds import asset_seeds

ROOT = Path(__file__).resolve().parents[2]
STORED = ROOT / "tests/formats/1"
TARGETS = ["language", "record", "schema", "sheet", "workbook", "map", "bundle", "recording", "save", "results",
           "aseprite", "asset", "link"]  # fmt: skip
LONGEST = 24_000
# A target, a name and a file.
Seed = tuple[str, str, bytes]


def castle_seed() -> bytes:
    def columns(**types: str) -> list[dict[str, str]]:
        return [{"name": name, "typeStr": kind} for name, kind in types.items()]

    line = {"id": "rat", "size": 1, "prey": "rat", "drops": [{"count": 2}], "power": [0, [0]], "immune": 3, "tint": 255}
    beasts = columns(id="0", size="5:S,L", prey="6:beasts", drops="8", power="9:Power", immune="10:Fire,Ice", tint="11")
    sheets = [{"name": "beasts", "columns": beasts, "lines": [line]}, {"name": "beasts@drops", "columns": columns(count="3")}]
    power = {"name": "Power", "cases": [{"name": "Again", "args": columns(what="9:Power")}]}
    return json.dumps({"sheets": sheets, "customTypes": [power]}).encode()


def tiled_seeds() -> Iterator[Seed]:
    """The files beside a map, under the names that the target's own map gives them."""
    members = [
        {"name": "gold", "type": "int", "value": 9},
        {"name": "stats", "type": "class", "propertyType": "b", "value": {"drops": [{"type": "object", "value": 1}]}},
    ]
    types = [{"name": "a", "type": "class", "useAs": ["object", "map"], "members": members}, {"name": "b", "type": "class"}]
    yield "map", "game.tiled-project", json.dumps({"folders": ["."], "propertyTypes": types}).encode()
    yield "map", "types.xml", b'<objecttypes><objecttype name="a"><property name="b" type="int" default="1"/></objecttype></objecttypes>'
    properties = b'<properties><property name="b" type="list"><item type="class" propertytype="a"/></property></properties>'
    tileset = b'<tileset firstgid="1" source="art.tsx"/>'
    yield "map", "thing.tx", b'<template>%b<object gid="1" type="Collision" rotation="9">%b</object></template>' % (tileset, properties)
    shapes = b'<objectgroup><object><polygon points="0,0 8,0 8,8"/></object></objectgroup>'
    yield "map", "art.tsx", b'<tileset tilewidth="8" tileheight="8"><tile id="0" type="a">%b%b</tile></tileset>' % (properties, shapes)


def ldtk_seeds() -> Iterator[Seed]:
    grid = {"__gridSize": 8, "__cWid": 2, "__cHei": 1, "__pxTotalOffsetX": 3, "__tilesetDefUid": 2}
    tiles = [{"px": [8, 0], "src": [1, 1], "t": 0, "f": 1, "a": 0.5}]
    values = {"To": {"entityIid": "e", "levelIid": "l"}, "Path": [{"cx": 1, "cy": 0}], "Name": "a", "Gold": None}
    fields = [{"__identifier": name, "__value": value} for name, value in values.items()]
    entity = {"iid": "e", "px": [8, 8], "__pivot": [0.5, 1], "width": 8, "height": 8, "fieldInstances": fields}
    entities = [{**entity, "__identifier": kind} for kind in ("Exit", "SpawnPoint", "Lane", "Chest")]
    contents = {"Entities": {"entityInstances": entities}, "Tiles": {"gridTiles": tiles}, "IntGrid": {"intGridCsv": [1, 0]}}
    layers = [{**grid, **more, "__type": kind, "__identifier": "Collision", "layerDefUid": 1} for kind, more in contents.items()]
    sheet = {"uid": 2, "identifier": "Art", "relPath": "art.png", "pxWid": 20, "pxHei": 20, "tileGridSize": 8, "padding": 1}
    sheet["enumTags"] = [{"enumValueId": "Solid", "tileIds": [1]}]
    definitions = {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}]}], "tilesets": [sheet]}
    level = {"identifier": "A", "iid": "l", "uid": 3, "pxWid": 16, "pxHei": 8, "layerInstances": layers}
    world = {"jsonVersion": "1.5.3", "defs": definitions, "worlds": [{"worldLayout": "LinearVertical", "levels": [level]}]}
    yield "map", "world.ldtk", json.dumps(world).encode()


def link_seeds() -> Iterator[Seed]:
    enemies = {f"enemies/{name}": {"filled": ["/xp_value"], "value": {"xp_value": 1}} for name in ("walker", "runner", "tank")}
    rows = {"filled": ["/waves/0", "/waves/2"], "gaps": [1], "value": {"waves": [{"duration": 20}, {}, {"duration": 9}]}}
    for name, kind, records in (("enemies", "enemies", enemies), ("waves", "wave_tables/main", {"wave_tables/main": rows})):
        link = {"format": 1, "file": "sheet.csv", "mapping": {"type": kind}, "orders": [[0, 0]], "records": records}
        yield "link", name, json.dumps(link | {"renamed": {"enemies/runner": "boss"}}).encode()


def sample_seeds(program: Path, scratch: Path) -> Iterator[Seed]:
    def written(name: str, *words: str | Path) -> bytes:
        subprocess.run([program, *words, "-o", scratch / name], check=True, capture_output=True)
        return (scratch / name).read_bytes()

    for sample in sorted(ROOT.glob("sample_content/*")):
        bundle = zipfile.ZipFile(io.BytesIO(written("game.zip", "export", sample)))
        for entry in (name for name in bundle.namelist() if name.startswith("content/")):
            kind = Path(entry).stem
            for name, value in list(json.loads(bundle.read(entry)).items())[:3]:
                file = sample / (f"{kind}/{name}.json" if kind != "project" else "project.json")
                yield "record", f"{sample.name}/{kind}/{name}", file.read_bytes()
                yield "bundle", f"{sample.name}/{kind}/{name}", json.dumps(value).encode()
                for script in re.findall(rb'"([^"]*[*:<][^"]*)"[,\n]', file.read_bytes()):
                    yield "language", "", script
    survivors = ROOT / "sample_content/survivors"
    for name in ("enemies.csv", "weapons.tsv", "elites.json", "items.csv", "strings.csv", "wave_tables.csv"):
        kind = Path(name).stem
        yield "sheet", name, written(name, "extract", survivors, kind + "/main" * (kind == "wave_tables"))
    for name in ("walker.xlsx", "walker.ods"):
        workbook = written(name, "extract", survivors, "enemies/walker")
        yield "workbook", "", workbook
        parts = zipfile.ZipFile(io.BytesIO(workbook))
        for part in filter(re.compile(r"content|_rels|xl/(_rels|work|s)").match, parts.namelist()):
            yield "workbook", part, parts.read(part)
    for file in ROOT.glob("tests/fuzz/cases/workbook_*"):
        heading, _, xml = file.read_bytes().partition(b"\n")
        yield "workbook", heading.split()[1].decode(), xml
    yield "map", "ruins.tmj", written("ruins.tmj", "extract", survivors, "levels/ruins")
    yield "map", "ruins.tmx", written("ruins.tmx", "extract", survivors, "levels/ruins")
    yield from tiled_seeds()
    yield from ldtk_seeds()
    yield "map", "small.tmx", (b'<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">'
                               b'<layer name="a" width="2" height="1"><data encoding="csv">0,0</data></layer>'
                               b'<objectgroup name="b"><object id="1" x="4" y="4"/></objectgroup></map>')  # fmt: skip
    yield "sheet", "de.po", b'msgid ""\nmsgstr "Language: de\\n"\n\n#, fuzzy\nmsgctxt "enemies/walker/name"\nmsgid "Walker"\nmsgstr "G"\n'
    yield "sheet", "enemies.json", b'// Floor 1\n{"rat": {"max_health": 20}, /* new */ "bat": {"id": 7, "max_health": 5},}'
    yield "sheet", "enemies.jsonl", b'{"id": "rat", "max_health": 20}\nnull\n{"id": "bat", "look": {"color": "#ffffff"}}\n'
    yield "sheet", "data.cdb", castle_seed()
    yield "sheet", "pl.po", (b'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-2\\n"\n#| msgid "a"\nmsgid "%s {b}"\n'
                             b'msgstr "\\257%1$d"\nmsgid "c" msgid_plural "d" msgstr[0] "e"\n#~ msgid "f"\n')  # fmt: skip
    yield "sheet", "unity.csv", b'Key,Id,English(en),French (Canada),?context,_stale\r\nA,1,"{0}\n%d",%s,m,fr\r\n'
    yield from link_seeds()
    yield "bundle", "manifest.json", bundle.read("manifest.json")
    yield "results", "", subprocess.check_output([program, "simulate", survivors, "--runs=2", "--max-ticks=3000", "--format=json"])


def stored_seeds(outside: Path | None) -> Iterator[Seed]:
    for name in ("log.txt", "recording.json"):
        yield "recording", name, zipfile.ZipFile(STORED / "run.pbrec").read(name)
    for name in ("game.save", "game.save.profiles"):
        yield "save", "roguelike", (STORED / name).read_bytes()
    yield "save", "roguelike", (STORED.parent / "whole_run/game.save").read_bytes()
    yield "save", "arena", (STORED / "game.save.profiles").read_bytes()
    for file in STORED.glob("project/schemas/*"):
        yield "schema", "in a project", file.read_bytes()
    for file in ROOT.glob("schemas/*.json"):
        yield "schema", "", json.dumps(json.loads(file.read_bytes())).encode()
    for file in ROOT.glob("tests/editor/schema/*.json"):
        for case in json.loads(file.read_bytes()):
            for example in (case["good"][0], case["bad"][0]):
                yield "schema", "", json.dumps(case["schema"] | {"examples": [example]}).encode()
    for file in outside.rglob("*.*") if outside else []:
        if file.suffix in (".tmx", ".tmj", ".ldtk", ".csv"):
            yield "sheet" if file.suffix == ".csv" else "map", file.name, file.read_bytes()
        elif "draft7" in file.parts and file.suffix == ".json":
            for case in json.loads(file.read_bytes()):
                examples = [{"a": test["data"]} for test in case["tests"]]
                yield "schema", "", json.dumps({"properties": {"a": case["schema"]}, "examples": examples}).encode()


def fuzz(build: Path, target: str, seconds: int) -> bool:
    folder = build / "fuzz"
    command = [build / "bin/fuzzer", folder / target, f"-max_total_time={seconds}", f"-max_len={LONGEST}", "-len_control=0",
               "-timeout=20", "-malloc_limit_mb=1500", "-cross_over=0", "-print_final_stats=1", f"-artifact_prefix={folder}/found/{target}-"]  # fmt: skip
    # Noting where each block was allocated takes most of the time. Running a finding again gives those places.
    options = {"ASAN_OPTIONS": "malloc_context_size=0:quarantine_size_mb=32", "UBSAN_OPTIONS": "print_stacktrace=1"}
    result = subprocess.run(command, capture_output=True, check=False, env=options | dict(os.environ))
    (folder / f"{target}.log").write_bytes(result.stderr)
    lines = re.findall(rb"SUMMARY: .*|number_of_executed_units: \d+", result.stderr)
    print(target, b"; ".join(lines).decode(errors="replace"), flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of the 'sanitize' preset")
    parser.add_argument("targets", nargs="*", default=TARGETS, help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--outside", type=Path, help="a folder with more maps, sheets and schema tests")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    os.environ.setdefault("LSAN_OPTIONS", f"suppressions={ROOT}/tests/builds/library_leaks.txt:print_suppressions=0")
    for name in [*TARGETS, "found", "scratch"]:
        (build / "fuzz" / name).mkdir(parents=True, exist_ok=True)
    seeds = {*sample_seeds(build / "bin/playbench", build / "fuzz/scratch"), *stored_seeds(arguments.outside),
             *asset_seeds(ROOT, arguments.outside)}  # fmt: skip
    for number, (target, name, data) in enumerate(sorted(seed for seed in seeds if len(seed[2]) < LONGEST - 200)):
        (build / "fuzz" / target / f"seed_{number}").write_bytes(f"{target} {name}\n".encode() + data)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda target: fuzz(build, target, arguments.seconds), arguments.targets))) else 1


if __name__ == "__main__":
    sys.exit(main())
