#include "editor/exchange/json/castle_types.h"

#include "editor/exchange/sheets/layout.h"
#include "editor/project/refactor/type_outline.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/compiling/keywords.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <set>

namespace playbench::editor {
namespace {

using schema::Source;

/// Marks a schema that may grow with the file.
constexpr auto castleMark = "Made from a CastleDB sheet. Importing it again adds what is new.";

/// Writes the schemas of columns. Lists, properties and custom types may contain themselves, so
/// each becomes a definition.
class SchemaWriter {
public:
    SchemaWriter(const CastleModel& model, const std::map<std::string, std::string>& types)
        : model_(model), types_(types) {}

    Source fieldOf(const CastleColumn& column) {
        Source field = valuesOf(column);
        if (!column.documentation.empty()) {
            field["description"] = column.documentation;
        }
        return field;
    }

    /// Of all that the fields so far refer to.
    Source definitions() {
        Source definitions = Source::object();
        while (!pending_.empty()) {
            const CastleColumn* column = pending_.back();
            pending_.pop_back();
            definitions[definitionName(*column)] =
                column->hasSheet() ? groupOf(model_.sheets.at(column->target), Source::object())
                                   : variantsOf(model_.customTypes.at(column->target));
        }
        return definitions;
    }

    /// The sheets that are referred to, and have no type.
    const std::set<std::string>& untypedSheets() const { return untyped_; }

private:
    static std::string definitionName(const CastleColumn& column) {
        return column.target + (column.hasSheet() ? "" : ".cases");
    }

    Source referenceTo(const CastleColumn& column) {
        const std::string name = definitionName(column);
        if (defined_.insert(name).second) {
            pending_.push_back(&column);
        }
        const QByteArray pointer = QByteArray::fromStdString(childPointer("/definitions", name));
        return {{"$ref", "#" + pointer.toPercentEncoding("/@").toStdString()}};
    }

    Source groupOf(const CastleColumns& columns, Source fields) {
        for (const CastleColumn& column : columns) {
            fields[column.key] = fieldOf(column);
        }
        return {{"type", "object"}, {"additionalProperties", false}, {"properties", fields}};
    }

    Source variantsOf(const std::vector<CastleCase>& cases) {
        Source variants = Source::array();
        for (const CastleCase& one : cases) {
            Source variant = groupOf(one.arguments, {{"kind", {{"const", one.name}}}});
            variant["required"] = {"kind"};
            variants.push_back(std::move(variant));
        }
        return cases.empty() ? Source::object() : Source{{"oneOf", variants}};
    }

    static Source choicesOf(const CastleColumn& column) {
        std::vector<std::string> choices = column.choices;
        std::set<std::string> seen;
        std::erase_if(choices, [&](const std::string& one) { return !seen.insert(one).second; });
        return {{"type", "string"}, {"enum", choices}};
    }

    Source textsOf(const CastleColumn& column) {
        Source text = {{"type", "string"}};
        if (column.isLocalized || column.isScript) {
            text[column.isLocalized ? "x-localized" : "x-multiline"] = true;
        }
        if (column.kind == CastleKind::Reference && types_.contains(column.target)) {
            text["x-ref"] = types_.at(column.target);
        } else if (column.kind == CastleKind::Reference) {
            untyped_.insert(column.target);
        }
        return text;
    }

    Source valuesOf(const CastleColumn& column) {
        switch (column.kind) {
        case CastleKind::Id:
        case CastleKind::Text:
        case CastleKind::Reference:
        case CastleKind::Image:
        case CastleKind::File:
        case CastleKind::Guid:
            return textsOf(column);
        case CastleKind::Boolean:
            return {{"type", "boolean"}};
        case CastleKind::Integer:
            return {{"type", "integer"}};
        case CastleKind::Float:
            return {{"type", "number"}};
        case CastleKind::Enumeration:
            return choicesOf(column);
        case CastleKind::Flags:
            return {{"type", "array"}, {"items", choicesOf(column)}, {"uniqueItems", true}};
        case CastleKind::Color:
            return {{"type", "string"},
                    {"pattern", "^#[0-9A-Fa-f]{6}$"},
                    {"x-expected", "a color such as #ff8800"},
                    {"x-color", true}};
        case CastleKind::List:
            return {{"type", "array"}, {"items", referenceTo(column)}};
        case CastleKind::Properties:
        case CastleKind::Polymorph:
        case CastleKind::Custom:
            return referenceTo(column);
        default:
            return Source::object();
        }
    }

    const CastleModel& model_;
    const std::map<std::string, std::string>& types_;
    std::set<std::string> defined_;
    std::vector<const CastleColumn*> pending_;
    std::set<std::string> untyped_;
};

void addWhatIsNew(Source& present, const Source& declared);

void addNewVariants(Source& present, const Source& declared) {
    const Source::json_pointer kind("/properties/kind/const");
    for (const Source& variant : declared) {
        const auto same = std::ranges::find_if(present, [&](const Source& one) {
            return one.contains(kind) && one[kind] == variant[kind];
        });
        if (same == present.end()) {
            present.push_back(variant);
        } else {
            addWhatIsNew(*same, variant);
        }
    }
}

/// Whatever else the team has changed in the schema stays as it is.
void addWhatIsNew(Source& present, const Source& declared) {
    if (!present.is_object()) {
        return;
    }
    for (const auto& [keyword, value] : declared.items()) {
        const bool isThere = present.contains(keyword) && present[keyword].type() == value.type();
        if ((keyword == "properties" || keyword == "definitions") && !value.empty()) {
            for (const auto& [key, inner] : value.items()) {
                addWhatIsNew(*present[keyword].emplace(key, Source(inner)).first, inner);
            }
        } else if (keyword == "x-ref" && present.value("type", Source()) == "string") {
            present.emplace(keyword, Source(value));
        } else if (keyword == "type" && value == "number" && isThere &&
                   present[keyword] == "integer") {
            present[keyword] = value;
        } else if (keyword == "items" && isThere) {
            addWhatIsNew(present[keyword], value);
        } else if (keyword == "oneOf" && isThere) {
            addNewVariants(present[keyword], value);
        } else if (keyword == "enum" && isThere) {
            std::set<Source> known(present[keyword].begin(), present[keyword].end());
            std::ranges::copy_if(value, std::back_inserter(present[keyword]),
                                 [&](const Source& one) { return known.insert(one).second; });
        }
    }
}

/// The field that a column goes to; empty if it is left out.
std::string wishedKey(const std::string& header, const Mapping& mapping) {
    const auto wish = mapping.columns.find(header);
    return wish != mapping.columns.end() ? wish->second : header;
}

/// Empty for a type whose schema did not come from CastleDB.
Result<std::optional<Source>> schemaToExtend(const Project& project, const std::string& type) {
    RecordPtr record = project.find(RecordKey::schemaFor(type));
    const bool isNew = project.catalog().find(type) == nullptr;
    if (isNew) {
        const auto outline = outlineOfType(project, type);
        const auto made = outline ? schemaRecordFor(project, *outline) : outline.error();
        if (!made) {
            return made.error();
        }
        record = *made;
    } else if (!record || !record->value || !record->faults.empty() ||
               textOf(*record->value, "$comment") != castleMark) {
        return std::optional<Source>();
    }
    Source source = Source::parse(fileTextOf(*record).value_or("{}"));
    source["$comment"] = castleMark;
    return std::optional(std::move(source));
}

/// `node` is the field that the cell goes to.
Json asFieldNeedsIt(const Json& cell, const schema::Node& node) {
    const auto allHave = [&](std::size_t count) {
        return cell.is_array() && std::ranges::all_of(cell, [&](const Json& entry) {
                   return entry.is_object() && entry.size() == count;
               });
    };
    const schema::Shape shape = schema::shapeOf(node);
    if (shape == schema::Shape::List && (node.items->types & schema::types::object) == 0 &&
        allHave(1)) {
        Json values = Json::array();
        std::ranges::transform(cell, std::back_inserter(values),
                               [](const Json& entry) { return entry.front(); });
        return values;
    }
    if (shape != schema::Shape::Map || !allHave(2)) {
        return cell;
    }
    Json map = Json::object();
    for (const Json& entry : cell) {
        const bool startsWithKey = entry.front().is_string();
        if (startsWithKey == entry.back().is_string() ||
            !map.emplace(startsWithKey ? entry.front() : entry.back(),
                         startsWithKey ? entry.back() : entry.front())
                 .second) {
            return cell;
        }
    }
    return map;
}

/// Lines that have neither an id nor a name in front are known by their position, from 1.
void numberNamelessLines(Sheet& sheet) {
    const auto isId = [](const std::string& header) { return lowerCase(header) == "id"; };
    const auto startsWithName = [](const Sheet::Row& row) {
        return !row.cells.empty() && row.cells.front().is_string();
    };
    if (std::ranges::any_of(sheet.headers, isId) ||
        std::ranges::any_of(sheet.rows, startsWithName)) {
        return;
    }
    sheet.headers.emplace_back("id");
    for (Sheet::Row& row : sheet.rows) {
        row.cells.emplace_back(row.number);
    }
}

} // namespace

Result<RecordPtr> castleSchemaFor(const Project& project, const CastleModel& model,
                                  const Table& table, const Mapping& mapping,
                                  const std::map<std::string, std::string>& types,
                                  std::vector<Diagnostic>& notes) {
    const std::string type = RecordKey::parse(mapping.type).type;
    auto source = schemaToExtend(project, type);
    if (!source || !*source) {
        return source ? Result<RecordPtr>(nullptr) : source.error();
    }
    SchemaWriter writer(model, types);
    const SheetLayout layout(project, type);
    Source fields = Source::object();
    for (const CastleColumn& column : model.sheets.at(table.name)) {
        const std::string key = wishedKey(column.key, mapping);
        const SheetLayout::Target target = layout.targetOf(key);
        if (!key.empty() && !isCommonField(key) && lowerCase(key) != "id" &&
            parentPointer(target.pointer).empty()) {
            fields[target.pointer.empty() ? key : lastStep(target.pointer)] =
                writer.fieldOf(column);
        }
    }
    Source& present = **source;
    const Source before = present;
    if (project.catalog().find(type) == nullptr) {
        // The sheet's own fields come before those that every record has.
        const Source common = std::exchange(present["properties"], fields);
        present["properties"].update(common);
    }
    addWhatIsNew(present, {{"properties", fields}, {"definitions", writer.definitions()}});
    if (present == before && project.catalog().find(type) != nullptr) {
        return RecordPtr();
    }
    for (const std::string& sheet : writer.untypedSheets()) {
        notes.push_back({"kept-unused",
                         Severity::Advice,
                         "Sheet " + inQuotes(table.name) + ": References to " + inQuotes(sheet) +
                             " are kept as texts, because that is no type of the project.",
                         {},
                         table.file});
    }
    return readRecord(RecordKey::schemaFor(type), present.dump(2) + "\n");
}

Table castleTableFor(const Project& project, const Table& table, const Mapping& mapping) {
    const std::string type = RecordKey::parse(mapping.type).type;
    const SheetLayout layout(project, type);
    auto sheet = std::make_shared<Sheet>(*table.entries);
    if (project.schemaOf(type).rows.empty()) {
        numberNamelessLines(*sheet);
    }
    for (std::size_t column = 0; column < sheet->headers.size(); ++column) {
        const schema::Node* node = layout.targetOf(wishedKey(sheet->headers[column], mapping)).node;
        for (Sheet::Row& row : node != nullptr ? std::span(sheet->rows) : std::span<Sheet::Row>()) {
            row.cells[column] = asFieldNeedsIt(row.cells[column], *node);
        }
    }
    Table adapted = table;
    adapted.entries = std::move(sheet);
    return adapted;
}

} // namespace playbench::editor
