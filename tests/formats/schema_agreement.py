"""Checks that python3-jsonschema accepts our schemas, and judges records as Playbench does.

Usage: schema_agreement.py PLAYBENCH SOURCE_FOLDER
"""

import copy
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator

from jsonschema import Draft7Validator, RefResolver

MUTANTS_PER_RECORD = 25
VALUES: list[Any] = [
    -1, 0, 0.5, 1, 2.0, 7, 1e13, "", "x", "#12345", "#a0b1c2", "charge", "flat", True, None,
    [], [1], ["a", "a"], {}, {"kind": "nova"}, {"surprise": 1},
]  # fmt: skip
# The diagnostics that a schema can give. The others need the rest of the project.
SCHEMA_CODES = {
    "wrong-type", "unknown-choice", "out-of-range", "wrong-length", "wrong-form",
    "duplicate-entry", "missing-field", "unknown-field",
}  # fmt: skip


def load_validators(folder: Path) -> dict[str, Draft7Validator]:
    schemas = {file.name: json.loads(file.read_text("utf-8")) for file in folder.glob("*.json")}
    validators = {}
    for name, schema in schemas.items():
        Draft7Validator.check_schema(schema)
        resolver = RefResolver(name, schema, store=schemas)
        validators[name.split(".")[0]] = Draft7Validator(schema, resolver=resolver)
    return validators


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Every container in the value, with each of its keys."""
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(record: Any, fields: list[str], dice: random.Random) -> Any:
    mutant = copy.deepcopy(record)
    container, key = dice.choice(list(places(mutant)))
    kind = dice.randrange(6)
    if kind == 0:
        del container[key]
    elif kind == 1 and isinstance(container, dict):
        container[key + "x"] = container.pop(key)
    elif kind == 2:
        mutant[dice.choice(fields)] = dice.choice(VALUES)
    else:
        container[key] = dice.choice(VALUES)
    return mutant


def add_mutants(project: Path, validators: dict[str, Draft7Validator]) -> dict[str, bool]:
    """Returns, by file, whether jsonschema finds it valid."""
    dice = random.Random(1)
    verdicts = {}
    for file in sorted(project.glob("*/*.json")):
        validator = validators[file.parent.name]
        record = json.loads(file.read_text("utf-8"))
        validator.validate(record)
        verdicts[f"{file.parent.name}/{file.name}"] = True
        if "extends" in record:
            continue
        # With these two, Playbench judges a value that is not the one in the file.
        fields = sorted(set(validator.schema["properties"]) - {"extends", "multiply"})
        for number in range(MUTANTS_PER_RECORD):
            mutant = mutate(record, fields, dice)
            name = f"{file.parent.name}/{file.stem}_{number}.json"
            (project / name).write_text(json.dumps(mutant), "utf-8")
            verdicts[name] = validator.is_valid(mutant)
    return verdicts


def refused_files(playbench: str, project: Path) -> set[str]:
    command = [playbench, "validate", str(project), "--format", "json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {
        entry["file"]
        for entry in report["diagnostics"]
        # A formula's result is out of range in Playbench's eyes only.
        if entry["code"] in SCHEMA_CODES and " comes to " not in entry["message"]
    }


def main() -> int:
    playbench, source = sys.argv[1], Path(sys.argv[2])
    validators = load_validators(source / "schemas")
    disagreements = 0
    for sample in sorted((source / "sample_content").iterdir()):
        with tempfile.TemporaryDirectory() as folder:
            project = Path(shutil.copytree(sample, Path(folder) / "project"))
            validators["project"].validate(json.loads((project / "project.json").read_text("utf-8")))
            verdicts = add_mutants(project, validators)
            refused = refused_files(playbench, project)
            for name, valid in verdicts.items():
                if valid == (name in refused):
                    disagreements += 1
                    print(f"jsonschema says valid={valid}: {name}: {(project / name).read_text()}")
            print(f"{sample.name}: {len(verdicts)} records, {len(refused)} invalid")
            assert 0.2 < len(refused) / len(verdicts) < 0.9, "the mutants should be of both kinds"
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
