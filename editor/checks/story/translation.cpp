#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "editor/checks/shared_work.h"
#include "editor/project/strings.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

void checkFont(Inspection& record, const Json& entries) {
    static const QRegularExpression foreign(R"([^\P{L}\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}])");
    if (record.value().contains("font") ||
        !textAt(record.valueOf(RecordKey::project()), "/font").empty()) {
        return;
    }
    for (const Json& entry : entries) {
        if (const QRegularExpressionMatch match =
                foreign.match(QString::fromStdString(textOf(entry, "text")));
            match.hasMatch()) {
            return record.report({.code = "missing-font",
                                  .severity = Severity::Advice,
                                  .message = "The built-in font lacks letters such as " +
                                             inQuotes(match.captured().toStdString()) +
                                             ". Give this language a font.",
                                  .pointer = "/name"});
        }
    }
}

/// A record's texts by key.
std::shared_ptr<std::map<std::string, std::string>> sourcesOf(Inspection& language,
                                                              const RecordKey& owner) {
    const schema::Node* schema = language.catalog().find(owner.type);
    const Json* value = schema != nullptr ? language.valueOf(owner) : nullptr;
    return language.shared().once("strings " + owner.name(), [&] {
        auto sources = std::make_shared<std::map<std::string, std::string>>();
        if (value != nullptr) {
            for (SourceString& source : stringsOf(*schema, owner, *value)) {
                (*sources)[source.key] = std::move(source.text);
            }
        }
        return sources;
    });
}

} // namespace

void checkTranslation(Inspection& record) {
    if (record.key().type != "languages" || record.hasErrorWithin("")) {
        return;
    }
    std::set<std::string> seen;
    const Json& entries = listAt(&record.value(), "/strings");
    checkFont(record, entries);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::string key = textOf(entries[index], "key");
        const std::string pointer = childPointer("/strings", index);
        if (!seen.insert(key).second) {
            record.warning("duplicate-string", pointer + "/key",
                           inQuotes(key) + " has an earlier translation, which this one replaces.");
        }
        if (!namesAField(key)) {
            continue;
        }
        const auto sources = sourcesOf(record, recordOfString(key));
        if (const auto source = sources->find(key); source == sources->end()) {
            record.report(
                {.code = "unknown-string",
                 .severity = Severity::Advice,
                 .message = "The project has no text " + inQuotes(key) + " to translate.",
                 .pointer = pointer + "/key",
                 .fix = Fix{"Remove the translation", Fix::Kind::Remove, record.key(), pointer}});
        } else if (source->second != textOf(entries[index], "source")) {
            record.warning("stale-translation", pointer + "/text",
                           "This translation is stale: the text is now " +
                               inQuotes(source->second) + ".",
                           Fix{"Mark it as up to date", Fix::Kind::Set, record.key(),
                               pointer + "/source", Json(source->second).dump()});
        }
    }
}

} // namespace playbench::editor
