#!/usr/bin/env python3
"""Writes the runtime's typed definitions and their loaders from the JSON Schemas.

Usage: generate_definitions.py OUTPUT_DIR SCHEMA...

C++ names come from keys, never from titles: the object `dash` is DashDef, an entry of the list
`modifiers` is ModifierDef, the kind `chase` is ChaseDef, and the choice `shape` is Shape. A kind
that has the name of a record takes its field's key too: UpgradeCatalystDef.

Every NAME.schema.json is a content type, and `x-order` sorts them. These files are written:

    definitions.h        the types
    definitions.cpp      their loaders, and the list of content types
    definition_fields.h  a walk over every field, which is how all scripts and references are found
    definition_traits.h  what the schemas say about types, kinds and choices
"""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

BANNER = "// Generated from the schemas by generate_definitions.py. Do not edit.\n"
SCRIPT_TYPES = {"condition": "Condition", "action": "script::Actions", "event": "script::TriggerEvent"}
PLAIN_TYPES = {"number": "double", "integer": "int", "boolean": "bool", "string": "std::string"}
HOLDERS = ["player", "enemy", "defender", "carrier"]
TRAITS_PREAMBLE = f"""\
/// The values of an enum as files spell them.
template <class Choice>
inline constexpr auto choiceNames = nullptr;

template <class Choice>
constexpr std::string_view nameOfChoice(Choice choice) {{
    return choiceNames<Choice>.at(static_cast<std::size_t>(choice));
}}

template <class Choice>
constexpr std::optional<Choice> choiceNamed(std::string_view name) {{
    for (std::size_t index = 0; index < choiceNames<Choice>.size(); ++index) {{
        if (choiceNames<Choice>[index] == name) {{
            return static_cast<Choice>(index);
        }}
    }}
    return std::nullopt;
}}

/// The titles of a variant's kinds, by `index()`.
template <class Variant>
inline constexpr auto kindTitles = nullptr;

/// Whose a record's modifiers, triggers and tags are. A carrier is whoever is given the record.
enum class RecordHolder : std::uint8_t {{ Nobody, {", ".join(holder.capitalize() for holder in HOLDERS)} }};
"""


def pascal(key: str) -> str:
    return "".join(word.capitalize() for word in key.replace(" ", "_").split("_"))


def camel(key: str) -> str:
    return key[0] + pascal(key)[1:]


def singular(key: str) -> str:
    return key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s")


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


@dataclass
class Generator:
    files: dict[str, Schema]
    declarations: list[str] = field(default_factory=list)
    readers: list[str] = field(default_factory=list)
    walks: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    declared: dict[str, str] = field(default_factory=dict)

    def record_name(self, content_type: str) -> str:
        return pascal(self.files[f"{content_type}.schema.json"]["x-singular"]) + "Def"

    def resolve(self, schema: Schema, file: str) -> tuple[Schema, str]:
        """Follows `$ref`. Annotations written beside it win."""
        if "$ref" not in schema:
            return schema, file
        target_file, _, pointer = schema["$ref"].partition("#")
        target = self.files[target_file or file]
        for key in pointer.split("/")[1:]:
            target = target[key]
        target, file = self.resolve(target, target_file or file)
        return {**target, **{key: value for key, value in schema.items() if key != "$ref"}}, file

    def declare(self, name: str, declaration: str, reader_body: str) -> str:
        if name not in self.declared:
            self.declared[name] = declaration
            self.declarations.append(declaration)
            self.readers.append(
                f"static void read([[maybe_unused]] Loader& loader, [[maybe_unused]] const Json& json,\n"
                f"                 [[maybe_unused]] {name}& out, const Rule& /*rule*/) {{\n{reader_body}}}\n"
            )
        elif self.declared[name] != declaration:
            sys.exit(f"Two different fields would both be called {name}. Rename one of their keys.")
        return name

    def type_of(self, key: str, schema: Schema, file: str) -> str:
        schema, file = self.resolve(schema, file)
        if "x-formula" in schema:
            return "Formula"
        if "x-script" in schema:
            return SCRIPT_TYPES[schema["x-script"]]
        if "x-ref" in schema:
            return f"Ref<{self.record_name(schema['x-ref'])}>"
        if "x-jump" in schema:
            return "Jump"
        if "x-color" in schema:
            return "Color"
        if "x-tiles" in schema:
            return {"tiles": "TileRows", "walls": "WallRows"}[schema["x-tiles"]]
        if "enum" in schema:
            return self.declare_enum(pascal(key), schema["enum"], schema.get("x-traits", {}))
        if "oneOf" in schema:
            return self.declare_variant(key, schema["oneOf"], file, "x-open" in schema)
        if "properties" in schema:
            return self.declare_struct(pascal(key) + "Def", schema, file)
        if "items" in schema:
            return f"std::vector<{self.type_of(singular(key), schema['items'], file)}>"
        if "propertyNames" in schema:
            record = self.record_name(schema["propertyNames"]["x-ref"])
            return f"NumbersById<{record}, {self.type_of(key, schema['additionalProperties'], file)}>"
        return PLAIN_TYPES[schema["type"]]

    def declare_enum(self, name: str, values: list[str], traits: dict[str, list[str]]) -> str:
        declaration = f"enum class {name} : std::uint8_t {{ {', '.join(map(pascal, values))} }};\n"
        choices = ", ".join(map(literal, values))
        self.traits.append(
            f"template <>\ninline constexpr std::array<std::string_view, {len(values)}> choiceNames<{name}> = {{{choices}}};\n"
        )
        for trait, members in traits.items():
            if not members or not set(members) <= set(values):
                sys.exit(f"The trait {trait} must list some of the values of {name}.")
            test = " || ".join(f"choice == {name}::{pascal(member)}" for member in members)
            self.traits.append(f"constexpr bool {camel(trait)}({name} choice) {{\n    return {test};\n}}\n")
        return self.declare(name, declaration, f"    out = {name}(loader.choice(json, {{{choices}}}));\n")

    def declare_variant(self, key: str, branches: list[Schema], file: str, is_open: bool) -> str:
        """An open variant reads a kind that it does not know as its first."""
        name = pascal(key) + "Def"
        kinds = [branch["properties"]["kind"]["const"] for branch in branches]
        records = {schema.get("x-singular", "").lower() for schema in self.files.values()}
        keys = [f"{kind}_{key}" if kind in records else kind for kind in kinds]
        types = [self.type_of(own, branch, file) for own, branch in zip(keys, branches)]
        listed = ", ".join(map(literal, kinds))
        body = f"    switch (loader.kind(json, {{{listed}}}, {str(is_open).lower()})) {{\n"
        for index in range(len(types)):
            body += f"    case {index}: read(loader, json, out.emplace<{index}>(), {{}}); break;\n"
        body += "    default: break;\n    }\n"
        titles = ", ".join(literal(branch["title"]) for branch in branches)
        self.traits.append(
            f"template <>\ninline constexpr std::array<std::string_view, {len(kinds)}> kindTitles<{name}> = {{{titles}}};\n"
        )
        return self.declare(name, f"using {name} = std::variant<{', '.join(types)}>;\n", body)

    def declare_struct(self, name: str, schema: Schema, file: str, members: str = "") -> str:
        required = schema.get("required", []) + schema.get("else", {}).get("required", [])
        body = "    loader.expectObject(json);\n"
        visits = ""
        for key, written in schema["properties"].items():
            child, child_file = self.resolve(written, file)
            is_free_form = child.get("additionalProperties") == {}
            if "const" in child or child.get("x-editor-only") or is_free_form:
                continue
            member_type = self.type_of(key, child, child_file)
            if key not in required and "default" not in child:
                member_type = f"std::optional<{member_type}>"
            members += f"    {member_type} {camel(key)}{{}};\n"
            body += f"    readField(loader, json, {literal(key)}, out.{camel(key)}, {rule_of(child)});\n"
            visits += f"    visit({literal(key)}, def.{camel(key)});\n"
        if name not in self.declared:
            self.walks.append(
                f"void forEachField([[maybe_unused]] const {name}& def, [[maybe_unused]] auto visit) {{\n{visits}}}\n"
            )
        return self.declare(name, f"struct {name} {{\n{members}}};\n", body)


def rule_of(schema: Schema) -> str:
    """What the loader checks again, so that a damaged bundle cannot reach the simulation."""
    parts = []
    if "default" in schema:
        parts.append(f".fallback = {literal(json.dumps(schema['default']))}")
    values = schema.get("additionalProperties") or schema
    for keyword, member in (("minimum", "lowest"), ("maximum", "highest")):
        if keyword in values:
            parts.append(f".{member} = {float(values[keyword])}")
        elif keyword == "minimum" and "exclusiveMinimum" in values:
            parts.append(f".lowest = justAbove({float(values['exclusiveMinimum'])})")
    if "minItems" in schema:
        parts.append(f".fewestEntries = {schema['minItems']}")
    if "x-formula" in values:
        parts.append(f".scope = {literal(' '.join(values['x-formula']))}")
    return "{" + ", ".join(parts) + "}"


def content_types(files: dict[str, Schema]) -> dict[str, Schema]:
    """Each type's schema by its name, in the order in which the editor lists them."""
    types = {name.removesuffix(".schema.json"): files[name] for name in files if name.endswith(".schema.json")}
    for name, schema in types.items():
        if "x-order" not in schema:
            sys.exit(f"{name}.schema.json needs an x-order, which is its place in the editor's list of types.")
        if schema.get("x-holder") not in (HOLDERS if "triggers" in schema["properties"] else [None]):
            sys.exit(f"{name}.schema.json must have an x-holder exactly if it has triggers: {', '.join(HOLDERS)}.")
    return dict(sorted(types.items(), key=lambda entry: (entry[1]["x-order"], entry[0])))


def holder_function(types: dict[str, Schema]) -> str:
    cases = "".join(
        f"    if (type == {literal(name)}) {{ return RecordHolder::{pascal(schema['x-holder'])}; }}\n"
        for name, schema in types.items()
        if "x-holder" in schema
    )
    return f"constexpr RecordHolder holderOfType(std::string_view type) {{\n{cases}    return RecordHolder::Nobody;\n}}\n"


def write_if_changed(path: Path, text: str) -> None:
    """Rewording a description then rebuilds nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def main() -> None:
    output, *paths = map(Path, sys.argv[1:])
    generator = Generator({path.name: json.loads(path.read_text(encoding="utf-8")) for path in paths})
    types = content_types(generator.files)
    forward, listed, visits = "", "", ""
    for index, content_type in enumerate(types):
        name, file = generator.record_name(content_type), f"{content_type}.schema.json"
        members = f"    static constexpr int typeIndex = {index};\n"
        generator.declare_struct(name, generator.files[file], file, members)
        forward += f"struct {name};\n"
        listed += f"        {{{literal(content_type)}, loadRecord<{name}>, refsTo<{name}>}},\n"
        visits += f"    visit(Ref<{name}>());\n"

    opening, closing = "namespace playbench::content {\n\n", "\n} // namespace playbench::content\n"
    write_if_changed(
        output / "definitions.h",
        f'{BANNER}#pragma once\n\n#include "runtime/content/fields.h"\n\n{opening}{forward}\n'
        + "\n".join(generator.declarations)
        + closing,
    )
    write_if_changed(
        output / "definition_fields.h",
        f'{BANNER}#pragma once\n\n#include "runtime/content/definitions.h"\n\n{opening}'
        + "/// Each of these calls `visit` with the key and the value of every field.\n\n"
        + "\n".join(generator.walks)
        + "\n/// Calls `visit` with an empty Ref of each type of record.\n"
        + f"void forEachRecordType(auto visit) {{\n{visits}}}\n"
        + closing,
    )
    write_if_changed(
        output / "definition_traits.h",
        f'{BANNER}#pragma once\n\n#include "runtime/content/definitions.h"\n\n'
        + f"#include <array>\n#include <optional>\n#include <string_view>\n\n{opening}"
        + "\n".join([TRAITS_PREAMBLE, holder_function(types), *dict.fromkeys(generator.traits)])
        + closing,
    )
    write_if_changed(
        output / "definitions.cpp",
        f'{BANNER}#include "runtime/content/definitions.h"\n#include "runtime/content/loader.h"\n\n{opening}'
        + "\n".join(generator.readers)
        + "\nconst std::vector<RecordType>& recordTypes() {\n"
        + f"    static const std::vector<RecordType> list = {{\n{listed}    }};\n    return list;\n}}\n"
        + closing,
    )


if __name__ == "__main__":
    main()
