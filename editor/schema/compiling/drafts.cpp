#include "editor/schema/compiling/drafts.h"

#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <map>

namespace playbench::schema {
namespace {

enum class Holds : std::uint8_t {
    Value,
    /// One, or a list of them.
    Schemas,
    SchemasByName,
};

struct Keyword {
    Holds holds = Holds::Value;
    /// What draft-06 and draft-07 added is applied in older drafts too.
    Draft since = Draft::Three;
    bool isRule = true;
};

const Keyword* keywordNamed(std::string_view name) {
    static const auto keywords = [] {
        std::map<std::string, Keyword, std::less<>> all;
        const auto add = [&](Keyword keyword, const QString& names) {
            for (const QString& one : names.split(' ')) {
                all[one.toStdString()] = keyword;
            }
        };
        add({}, "$ref type const enum minimum exclusiveMinimum maximum exclusiveMaximum multipleOf "
                "minLength maxLength pattern minItems maxItems uniqueItems minProperties "
                "maxProperties required");
        add({Holds::Schemas}, "items additionalItems contains additionalProperties propertyNames "
                              "allOf anyOf oneOf not if then else");
        add({Holds::SchemasByName}, "properties patternProperties dependencies");
        add({Holds::SchemasByName, Draft::Three, false}, "definitions");
        add({Holds::Value, Draft::Of2019},
            "$recursiveRef dependentRequired minContains maxContains");
        add({Holds::Value, Draft::Of2019, false}, "$anchor $recursiveAnchor");
        add({Holds::Schemas, Draft::Of2019}, "unevaluatedItems unevaluatedProperties");
        add({Holds::SchemasByName, Draft::Of2019}, "dependentSchemas");
        add({Holds::SchemasByName, Draft::Of2019, false}, "$defs");
        add({Holds::Value, Draft::Of2020}, "$dynamicRef");
        add({Holds::Value, Draft::Of2020, false}, "$dynamicAnchor");
        add({Holds::Schemas, Draft::Of2020}, "prefixItems");
        return all;
    }();
    const auto found = keywords.find(name);
    return found != keywords.end() ? &found->second : nullptr;
}

/// Nothing if there is no `$schema`, or it names a team's own meta-schema or "the latest".
std::optional<Draft> statedDraft(const Source& schema) {
    static const QRegularExpression numbered(R"(json-schema\.org/draft[-/]*0?([0-7])\b)");
    static const QRegularExpression other(R"(json-schema\.org/(?!(hyper-)?schema\b).)");
    const auto stated = schema.find("$schema");
    if (stated == schema.end() || !stated->is_string()) {
        return std::nullopt;
    }
    const QString address = QString::fromStdString(stated->get<std::string>());
    if (const QRegularExpressionMatch match = numbered.match(address); match.hasMatch()) {
        const int number = match.captured(1).toInt();
        if (number < 4) {
            return Draft::Three;
        }
        return number < 6 ? Draft::Four : Draft::Seven;
    }
    if (address.contains("2019-09") || address.contains("2020-12")) {
        return address.contains("2019-09") ? Draft::Of2019 : Draft::Of2020;
    }
    if (address.contains(other)) {
        throw InvalidSchema("'$schema' names " + inQuotes(address.toStdString()) +
                            ", a draft that Playbench does not know. It applies draft-04, "
                            "draft-06, draft-07, 2019-09 and 2020-12.");
    }
    return std::nullopt;
}

bool usesNewerKeywords(const Source& schema) {
    if (!schema.is_object()) {
        return false;
    }
    bool isNewer = false;
    for (const auto& member : schema.items()) {
        const Keyword* keyword = keywordNamed(member.key());
        isNewer = isNewer || (keyword != nullptr && isAtLeast(keyword->since, Draft::Of2019));
    }
    forEachSubschema(schema, [&](const Source& inner, const std::string& /*pointer*/) {
        isNewer = isNewer || usesNewerKeywords(inner);
    });
    return isNewer;
}

/// The end of a sentence about a rule of this schema; empty if the rule counts.
std::string whyIgnored(const Source& schema, const std::string& name, Draft draft) {
    if (const Draft since = keywordNamed(name)->since; !isAtLeast(draft, since)) {
        return std::string("before draft ") + (since == Draft::Of2019 ? "2019-09" : "2020-12") +
               ", and '$schema' names an older one. Name the draft 2020-12 there.";
    }
    if (name != "$ref" && ignoresRefSiblings(draft) && schema.contains("$ref")) {
        return "beside a $ref up to draft-07. Name the draft 2020-12 in '$schema', or put both "
               "under 'allOf'.";
    }
    if (name == "additionalItems" && findKeyword(schema, "prefixItems", draft) != nullptr) {
        return "after 'prefixItems'. Draft 2020-12 calls it 'items'.";
    }
    return {};
}

/// What is under `if` or `not` only tests a value, and does not say what it means.
void findMeaningsInTest(const Source& schema, const std::string& pointer, const std::string& test,
                        std::vector<IgnoredKeyword>& found) {
    for (const char* name : {"x-ref", "x-asset", "x-localized", "x-script", "x-formula"}) {
        const std::string place = childPointer(pointer, name);
        if (schema.contains(name) &&
            std::ranges::count(found, place, &IgnoredKeyword::pointer) == 0) {
            found.push_back({place,
                             inQuotes(name)
                                 .append(" has no effect under ")
                                 .append(inQuotes(test))
                                 .append(". Put it where the field is declared."),
                             false});
        }
    }
    forEachSubschema(schema, [&](const Source& inner, const std::string& way) {
        findMeaningsInTest(inner, pointer + way, test, found);
    });
}

void findIgnored(const Source& schema, const std::string& pointer, Draft around, bool isStated,
                 std::vector<IgnoredKeyword>& found) {
    if (!schema.is_object()) {
        return;
    }
    const Draft draft = draftWithin(schema, around);
    for (const auto& member : schema.items()) {
        const std::string& name = member.key();
        if (const std::string why = isRule(name) ? whyIgnored(schema, name, draft) : "";
            !why.empty()) {
            const bool isBesideRef = schema.contains("$ref") && ignoresRefSiblings(draft) &&
                                     isAtLeast(draft, keywordNamed(name)->since);
            found.push_back({childPointer(pointer, name),
                             inQuotes(name).append(" has no effect ").append(why),
                             isBesideRef && (isStated || name == "type")});
        }
    }
    forEachSubschema(schema, [&](const Source& inner, const std::string& way) {
        if (way == "/if" || way == "/not") {
            findMeaningsInTest(inner, pointer + way, way.substr(1), found);
        }
        findIgnored(inner, pointer + way, draft, isStated, found);
    });
}

int yearOf(Draft draft) {
    switch (draft) {
    case Draft::Three:
        return 2010;
    case Draft::Four:
        return 2013;
    case Draft::Seven:
        return 2018;
    case Draft::Of2019:
        return 2019;
    case Draft::Of2020:
        break;
    }
    return 2020;
}

} // namespace

bool isAtLeast(Draft draft, Draft oldest) {
    return yearOf(draft) >= yearOf(oldest);
}

bool ignoresRefSiblings(Draft draft) {
    return !isAtLeast(draft, Draft::Of2019);
}

Draft draftOfFile(const Source& root) {
    if (const auto stated = statedDraft(root)) {
        return *stated;
    }
    return usesNewerKeywords(root) ? Draft::Of2020 : Draft::Seven;
}

Draft draftWithin(const Source& schema, Draft around) {
    return schema.contains("$id") || schema.contains("id") ? statedDraft(schema).value_or(around)
                                                           : around;
}

const Source* findKeyword(const Source& schema, const char* keyword, Draft draft) {
    const auto found = schema.find(keyword);
    if (found == schema.end()) {
        return nullptr;
    }
    const Keyword* known = keywordNamed(keyword);
    return known == nullptr || isAtLeast(draft, known->since) ? &*found : nullptr;
}

bool isRule(std::string_view keyword) {
    const Keyword* known = keywordNamed(keyword);
    return known != nullptr && known->isRule;
}

void forEachSubschema(const Source& schema,
                      const std::function<void(const Source&, const std::string&)>& visit) {
    if (!schema.is_object()) {
        return;
    }
    for (const auto& [name, value] : schema.get_ref<const Source::object_t&>()) {
        const Keyword* keyword = keywordNamed(name);
        if (keyword == nullptr || keyword->holds == Holds::Value) {
            continue;
        }
        const std::string pointer = childPointer("", name);
        if (keyword->holds == Holds::Schemas && !value.is_array()) {
            visit(value, pointer);
        } else if (value.is_structured()) {
            for (const auto& inner : value.items()) {
                visit(inner.value(), childPointer(pointer, inner.key()));
            }
        }
    }
}

Result<std::vector<IgnoredKeyword>> ignoredKeywords(const Json& file) {
    const Source root(file);
    std::vector<IgnoredKeyword> found;
    try {
        findIgnored(root, "", draftOfFile(root), statedDraft(root).has_value(), found);
    } catch (const InvalidSchema& failure) {
        return Error{failure.what()};
    }
    return found;
}

} // namespace playbench::schema
