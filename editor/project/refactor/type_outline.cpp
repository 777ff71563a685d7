#include "editor/project/refactor/type_outline.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/compiling/keywords.h"
#include "editor/schema/compiling/team_schemas.h"
#include "editor/schema/fields.h"
#include "editor/schema/validator.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor {
namespace {

using schema::Node;
using schema::Shape;
using schema::Source;

struct KindDeclaration {
    const char* name;
    const char* keywords;
};

constexpr std::array<KindDeclaration, 14> kinds = {{
    {"Text", R"({"type": "string"})"},
    {"Long text", R"({"type": "string", "x-multiline": true})"},
    {"Number", R"({"type": "number"})"},
    {"Whole number", R"({"type": "integer"})"},
    {"Formula", R"({"type": ["number", "string"], "x-formula": ["wave", "level"]})"},
    {"Yes or no", R"({"type": "boolean"})"},
    {"Choice", R"({"type": "string"})"},
    {"Reference", R"({"type": "string"})"},
    {"Color",
     R"({"type": "string", "pattern": "^#[0-9A-Fa-f]{6}$", "x-expected": "a color such as #ff8800", "x-color": true})"},
    {"Image",
     R"({"type": "string", "pattern": "^assets/", "x-expected": "a path in the assets folder", "x-asset": "image"})"},
    {"Sound",
     R"({"type": "string", "pattern": "^assets/", "x-expected": "a path in the assets folder", "x-asset": "sound"})"},
    {"Condition", R"({"type": "string", "x-script": "condition"})"},
    {"Action", R"({"type": "string", "x-script": "action"})"},
    {"Other (JSON)", "{}"},
}};

FieldKind kindOf(const Node& node) {
    switch (schema::shapeOf(node)) {
    case Shape::Boolean:
        return FieldKind::YesNo;
    case Shape::Number:
        return node.types == schema::types::integer ? FieldKind::WholeNumber : FieldKind::Number;
    case Shape::Formula:
        return FieldKind::Formula;
    case Shape::Text:
        if (!node.asset.empty()) {
            return node.asset == "image" ? FieldKind::Image : FieldKind::Sound;
        }
        return node.multiline ? FieldKind::LongText : FieldKind::Text;
    case Shape::Script:
        if (node.script == schema::ScriptKind::Event) {
            return FieldKind::Other;
        }
        return node.script == schema::ScriptKind::Action ? FieldKind::Action : FieldKind::Condition;
    case Shape::Color:
        return FieldKind::Color;
    case Shape::Choice:
        return std::ranges::all_of(*node.choices, &Json::is_string) ? FieldKind::Choice
                                                                    : FieldKind::Other;
    case Shape::Reference:
        return FieldKind::Reference;
    default:
        return FieldKind::Other;
    }
}

FieldOutline outlineOfField(const Node& root, const std::string& key) {
    const Node& node = *schema::findProperty(root.properties, key);
    const bool isList = schema::shapeOf(node) == Shape::List;
    const Node& one = isList ? *node.items : node;
    const auto demands = [&](const Node* group) {
        return group != nullptr && std::ranges::count(group->required, key) != 0;
    };
    FieldOutline field = {.key = key,
                          .formerKey = key,
                          .title = node.title,
                          .description = node.description,
                          .kind = kindOf(one),
                          .isList = isList,
                          .isRequired = demands(&root) || demands(root.whenFalse),
                          .isLocalized = one.localized,
                          .unit = node.unit,
                          .target = one.ref,
                          .minimum = one.minimum,
                          .maximum = one.maximum,
                          .fallback = node.fallback ? cellText(&node, *node.fallback) : ""};
    if (field.kind == FieldKind::Choice) {
        one.choices->get_to(field.choices);
    }
    return field;
}

Source sourceOf(const Project& project, const std::string& type) {
    const RecordPtr record = project.find(RecordKey::schemaFor(type));
    return record ? Source::parse(fileTextOf(*record).value_or("{}")) : Source::object();
}

/// Sets a keyword or, unless `applies`, removes it.
void put(Source& source, const char* keyword, const Source& value, bool applies) {
    if (applies) {
        source[keyword] = value;
    } else {
        source.erase(keyword);
    }
}

void putText(Source& source, const char* keyword, const std::string& text) {
    put(source, keyword, text, !text.empty());
}

void putLimits(Source& source, const FieldOutline& field) {
    const bool isNumber = isNumberKind(field.kind);
    put(source, "enum", field.choices, field.kind == FieldKind::Choice);
    put(source, "x-ref", field.target, field.kind == FieldKind::Reference);
    put(source, "minimum", numberJson(field.minimum.value_or(0)), isNumber && field.minimum);
    put(source, "maximum", numberJson(field.maximum.value_or(0)), isNumber && field.maximum);
    put(source, "x-localized", true, isTextKind(field.kind) && field.isLocalized);
}

Source sourceOfField(const FieldOutline& field, const FieldOutline* former, const Source& old) {
    const auto limitsOf = [](const FieldOutline& one) {
        return std::tie(one.target, one.choices, one.minimum, one.maximum, one.isLocalized);
    };
    const bool keepsKind =
        former != nullptr && former->kind == field.kind && former->isList == field.isList;
    const bool keepsLimits = keepsKind && limitsOf(*former) == limitsOf(field);
    // A keyword beside a $ref would be ignored, or could only narrow what the $ref allows.
    const bool isShared = old.dump().find("\"$ref\"") != std::string::npos;
    Source source = {{"title", ""}, {"description", ""}};
    if (keepsKind && old.is_object() && (keepsLimits || !isShared)) {
        source = old;
    } else {
        const Source one = Source::parse(kinds[static_cast<std::size_t>(field.kind)].keywords);
        source.update(field.isList ? Source{{"type", "array"}, {"items", one}} : one);
    }
    if (!keepsLimits) {
        putLimits(field.isList ? source["items"] : source, field);
    }
    putText(source, "title", field.title);
    putText(source, "description", field.description);
    putText(source, "x-unit", field.unit);
    source.erase("default");
    return source;
}

/// Inline, so that the file stands alone for other validators.
Source startingSource(const TypeOutline& outline) {
    Source source = {{"$schema", "http://json-schema.org/draft-07/schema#"}};
    if (schema::Catalog::isBuiltIn(outline.type)) {
        return source;
    }
    source.update({{"title", ""},
                   {"description", ""},
                   {"x-singular", ""},
                   {"type", "object"},
                   {"additionalProperties", false}});
    const auto& sources = schema::Catalog::builtIn()->sources();
    const Source parts = Source::parse(sources.at("parts.json"))["definitions"];
    Source silence = parts["silence"];
    silence["items"] = {{"type", "string"}};
    source["properties"] = {{"extends", Source::parse(*schema::completeTeamType(
                                            outline.type, "{}"))["properties"]["extends"]},
                            {"multiply", parts["multiply"]},
                            {"silence", silence},
                            {"notes", parts["notes"]}};
    return source;
}

void putRequired(Source& source, const TypeOutline& outline, const TypeOutline& former) {
    std::vector<std::string> keys;
    for (const FieldOutline& field : outline.fields) {
        if (field.isRequired) {
            keys.push_back(field.key);
        }
    }
    const Source inherits = {{"required", {"extends"}}};
    const Source otherwise =
        source.value("if", Source()) == inherits ? source.value("else", Source()) : Source();
    // An outline says nothing of the fields that other schemas declare, so those stay required.
    for (const Source& demands : {source, otherwise}) {
        for (const Source& key : demands.contains("required") ? demands["required"] : Source()) {
            const std::string name = key.is_string() ? key.get<std::string>() : key.dump();
            if (std::ranges::count(former.fields, name, &FieldOutline::key) == 0 &&
                std::ranges::count(keys, name) == 0) {
                keys.push_back(name);
            }
        }
    }
    if (schema::Catalog::isBuiltIn(outline.type) || source.value("if", inherits) != inherits) {
        put(source, "required", keys, !keys.empty());
        return;
    }
    source.erase("required");
    put(source, "if", inherits, !keys.empty());
    put(source, "else", {{"required", keys}}, !keys.empty());
}

Status checkField(const Project& project, const TypeOutline& outline, const FieldOutline& field) {
    static const QRegularExpression word(R"(\A[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*\z)");
    const Node* builtIn = schema::Catalog::builtIn()->find(outline.type);
    const std::string name = inQuotes(field.key);
    if (field.key != field.formerKey && !word.match(QString::fromStdString(field.key)).hasMatch()) {
        return Error{name + " cannot be a field's key. A key has letters, digits, '_' or '-'."};
    }
    if (std::ranges::count(outline.fields, field.key, &FieldOutline::key) > 1 ||
        isCommonField(field.key) || (field.key == "id" && field.formerKey != "id") ||
        (builtIn != nullptr && schema::findProperty(builtIn->properties, field.key) != nullptr)) {
        return Error{"The key " + name + " is taken."};
    }
    if (field.kind == FieldKind::Choice && field.choices.empty()) {
        return Error{name + " needs at least one choice."};
    }
    if (field.kind == FieldKind::Reference && field.target != outline.type &&
        project.catalog().find(field.target) == nullptr) {
        return Error{name + " needs a type to refer to."};
    }
    if (field.minimum && field.maximum && *field.minimum > *field.maximum) {
        return Error{"The lowest value of " + name + " is above its highest."};
    }
    return Done{};
}

/// Compiles it, and reads each default by what its field has become.
Result<RecordPtr> finish(const Project& project, const TypeOutline& outline, Source source) {
    const RecordKey key = RecordKey::schemaFor(outline.type);
    const Patch patch = {key, nullptr, readRecord(key, source.dump())};
    const Project compiled = project.with({&patch, 1});
    if (const std::string fault = compiled.catalog().faultOf(key.id + ".json"); !fault.empty()) {
        return Error{fault};
    }
    for (const FieldOutline& field : outline.fields) {
        const Node* node =
            schema::findProperty(compiled.schemaOf(outline.type).properties, field.key);
        if (node == nullptr) {
            return Error{inQuotes(field.key) +
                         " would have no effect, because of a $ref or an "
                         "allOf at the top of " +
                         key.file() + ". Add it to the schema that this names."};
        }
        if (field.fallback.empty()) {
            continue;
        }
        const auto value = readCell(node, field.fallback, NumberStyle::PointOnly);
        if (!value || !schema::accepts(*node, *value)) {
            return Error{"The default " + inQuotes(field.fallback) + " does not suit " +
                         inQuotes(field.key) + "."};
        }
        source["properties"][field.key]["default"] = Source::parse(value->dump());
    }
    return readRecord(key, source.dump(2) + "\n");
}

} // namespace

std::vector<std::string> fieldKindNames() {
    std::vector<std::string> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), &KindDeclaration::name);
    return names;
}

Result<TypeOutline> outlineOfType(const Project& project, const std::string& type) {
    const RecordKey key = RecordKey::schemaFor(type);
    if (const std::string fault = project.catalog().faultOf(key.id + ".json"); !fault.empty()) {
        return Error{key.file() + " must be repaired first. " + fault};
    }
    const Node* root = project.catalog().find(type);
    if (root == nullptr) {
        return TypeOutline{type, schema::titleOf({}, type), schema::guessSingular(type)};
    }
    TypeOutline outline = {type, root->title, root->singular, root->description};
    const Node* builtIn = schema::Catalog::builtIn()->find(type);
    // A field that comes from another schema cannot be changed in this one.
    const Source own = sourceOf(project, type).value("properties", Source::object());
    for (const std::string& field : schema::keysOf(root->properties)) {
        if (!isCommonField(field) && own.contains(field) &&
            (builtIn == nullptr || schema::findProperty(builtIn->properties, field) == nullptr)) {
            outline.fields.push_back(outlineOfField(*root, field));
        }
    }
    return outline;
}

Result<RecordPtr> schemaRecordFor(const Project& project, const TypeOutline& outline) {
    const auto former = outlineOfType(project, outline.type);
    if (const Status named = former ? schema::checkTypeName(outline.type) : former.error();
        !named) {
        return named.error();
    }
    Source source = project.find(RecordKey::schemaFor(outline.type))
                        ? sourceOf(project, outline.type)
                        : startingSource(outline);
    Source others = source.value("properties", Source::object());
    Source fields = Source::object();
    for (const FieldOutline& field : outline.fields) {
        if (const Status sound = checkField(project, outline, field); !sound) {
            return sound.error();
        }
        const auto old = std::ranges::find(former->fields, field.formerKey, &FieldOutline::key);
        fields[field.key] = sourceOfField(field, old != former->fields.end() ? &*old : nullptr,
                                          others.value(field.formerKey, Source()));
    }
    for (const FieldOutline& field : former->fields) {
        others.erase(field.key);
    }
    fields.update(others);
    source.erase("properties");
    if (!schema::Catalog::isBuiltIn(outline.type)) {
        putText(source, "title", outline.title);
        putText(source, "description", outline.description);
        putText(source, "x-singular", outline.singular);
    }
    putRequired(source, outline, *former);
    source["properties"] = std::move(fields);
    return finish(project, outline, std::move(source));
}

bool isCommonField(std::string_view key) {
    return std::ranges::count(schema::commonFields, key) != 0;
}

std::string keyFromTitle(std::string_view title) {
    static const QRegularExpression hump(R"((?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2}))");
    static const QRegularExpression gap(R"([^\p{L}\p{M}\p{N}]+)");
    const QString spaced = QString::fromUtf8(QByteArrayView(title))
                               .normalized(QString::NormalizationForm_C)
                               .replace(hump, " ");
    return spaced.toLower().split(gap, Qt::SkipEmptyParts).join('_').toStdString();
}

} // namespace playbench::editor
