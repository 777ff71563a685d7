"""Writes content-reference.md from the schemas. With --check, it fails if that page is stale."""

import json
import sys
from pathlib import Path
from typing import Any

Schema = dict[str, Any]
ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/content-reference.md"
FILES: dict[str, Schema] = {
    file.name: json.loads(file.read_text("utf-8")) for file in sorted(ROOT.glob("schemas/*.json"))
}
COMMON = ("extends", "multiply", "silence", "notes")
WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false", "object": "group"}
HEAD = """# Content reference

Every field of every built-in type. `docs/generate_reference.py` writes this page from the schemas. A field in bold is
required, unless the record extends another. `[]` is each entry of a list, and `(kind)` a variant. Every record may
also have [`extends`, `multiply`](formats.md#inheritance), [`silence`](checks.md#changing-a-check) and `notes`.
"""


class Reference:
    def __init__(self) -> None:
        # The groups that several fields share, which are listed once at the end.
        self.parts: dict[str, tuple[Schema, str]] = {}

    def follow(self, node: Schema, file: str) -> tuple[Schema, str, str]:
        """The schema that the node means, its file, and its name if it is a shared group."""
        if "$ref" not in node:
            return node, file, ""
        target, pointer = node["$ref"].split("#")
        found = FILES[target or file]
        for step in pointer.split("/")[1:]:
            found = found[step]
        found, file, name = self.follow(found, target or file)
        if "properties" in found or "properties" in found.get("items", {}):
            name = name or pointer.split("/")[-1]
            self.parts.setdefault(name, (found, file))
        return found, file, name

    def kind_of(self, given: Schema, file: str) -> str:
        node, file, part = self.follow(given, file)
        if part:
            return f"[{part}](#part-{part})"
        if "enum" in node:
            return ", ".join(f"`{choice}`" for choice in node["enum"])
        if "x-ref" in node:
            return f"id in [{node['x-ref']}](#{node['x-ref']})"
        if "items" in node:
            return "list: " + self.kind_of(node["items"], file)
        if isinstance(node.get("additionalProperties"), dict):
            keys = self.kind_of(node["propertyNames"], file) if "x-ref" in node.get("propertyNames", {}) else "name"
            return f"map from {keys} to {self.kind_of(node['additionalProperties'], file)}"
        types = node.get("type", "any value")
        words = " or ".join(WORDS.get(one, one) for one in ([types] if isinstance(types, str) else types))
        if "x-formula" in node:
            words = "number or formula" + "".join(f" `{name}`" for name in node["x-formula"])
        bounds = [f"{word} {node[key]}" for key, word in
                  (("minimum", "from"), ("exclusiveMinimum", "above"), ("maximum", "to")) if key in node]  # fmt: skip
        return ", ".join(filter(None, [node.get("x-script", node.get("x-asset", words)), " ".join(bounds), node.get("x-unit")]))

    def rows(self, node: Schema, file: str, prefix: str) -> list[str]:
        if "items" in node:
            inner, file, part = self.follow(node["items"], file)
            return [] if part else self.rows(inner, file, prefix.rstrip(".") + "[].")
        rows = []
        required = node.get("required", []) + node.get("else", {}).get("required", [])
        for key, given in node.get("properties", {}).items():
            field, own, part = self.follow(given, file)
            if "const" in field or (key in COMMON and not prefix):
                continue
            name = f"**`{prefix}{key}`**" if key in required else f"`{prefix}{key}`"
            default = json.dumps(field["default"], ensure_ascii=False) if field.get("default") not in (None, "", [], {}) else ""
            meaning = field.get("description", "")
            cells = [name, self.kind_of(given, file), default and f"`{default}`", "" if meaning.startswith("Unless changed") else meaning]
            rows.append("| " + " | ".join(cell.replace("|", "\\|").replace("<", "&lt;") for cell in cells) + " |")
            rows += [] if part else self.rows(field, own, f"{prefix}{key}.")
        for given in node.get("oneOf", []):
            variant, own, _ = self.follow(given, file)
            path = f"{prefix.rstrip('.')}({variant['properties']['kind']['const']})"
            rows += [f"| `{path}` | variant | | {variant.get('description', '')} |", *self.rows(variant, own, path + ".")]
        return rows

    def section(self, title: str, node: Schema, file: str) -> str:
        head = [f"## {title}", "", node.get("description", ""), "", "| Field | Holds | Default | Means |", "|---|---|---|---|"]
        return "\n".join(head + self.rows(node, file, "")) + "\n"

    def page(self) -> str:
        types = [(file.removesuffix(".schema.json"), file) for file in FILES if file.endswith(".schema.json")]
        sections = [HEAD, " · ".join(f"[{name}](#{name})" for name, _ in types) + "\n"]
        sections += [self.section(name, FILES[file], file) for name, file in types]
        done: set[str] = set()
        while due := sorted(self.parts.keys() - done):
            done.add(due[0])
            sections.append(self.section(f"Part: {due[0]}", *self.parts[due[0]]))
        return "\n".join(sections)


def main() -> None:
    page = Reference().page()
    if "--check" not in sys.argv:
        PAGE.write_text(page, "utf-8")
    elif PAGE.read_text("utf-8") != page:
        sys.exit("docs/content-reference.md is stale. Run: python3 docs/generate_reference.py")


if __name__ == "__main__":
    main()
