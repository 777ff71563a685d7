#include "editor/checks/checks.h"
#include "editor/checks/shared_work.h"
#include "editor/checks/story/placeholders.h"
#include "editor/project/field_values.h"
#include "editor/project/moved_translations.h"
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

/// The texts that the source language's record gives the game's own keys.
std::map<std::string, std::string> ownTextsOf(Inspection& language, const std::string& id) {
    std::map<std::string, std::string> texts;
    for (const Json& entry : listAt(language.valueOf({"languages", id}), "/strings")) {
        if (!textOf(entry, "text").empty()) {
            texts[textOf(entry, "key")] = textOf(entry, "text");
        }
    }
    return texts;
}

/// `present` is the text that it should be a translation of.
void checkTranslated(Inspection& record, const Json& entry, const std::string& pointer,
                     const std::string& present) {
    if (entry.value("fuzzy", false)) {
        record.warning("stale-translation", pointer + "/text",
                       "This translation of " + inQuotes(present) +
                           " is fuzzy, so players do not see it.",
                       Fix{"Accept it", Fix::Kind::Remove, record.key(), pointer + "/fuzzy"});
        return;
    }
    if (present != textOf(entry, "source")) {
        record.warning("stale-translation", pointer + "/text",
                       "This translation is stale: the text is now " + inQuotes(present) + ".",
                       Fix{"Mark it as up to date", Fix::Kind::Set, record.key(),
                           pointer + "/source", Json(present).dump()});
    }
    if (const std::string fault =
            placeholderFault(textOf(entry, "key"), present, textOf(entry, "text"));
        !fault.empty()) {
        record.warning("placeholder-mismatch", pointer + "/text",
                       fault + " The text is " + inQuotes(present) + ".");
    }
}

/// The translations that go to another place of their record, because their texts have.
class MovedTexts {
public:
    MovedTexts(Inspection& language, const Json& entries) {
        Translations translations;
        for (const Json& entry : entries) {
            translations[textOf(entry, "key")].source = textOf(entry, "source");
        }
        const auto textsOf = [&](const RecordKey& owner) { return *sourcesOf(language, owner); };
        for (const auto& [key, places] : movesOfTexts(translations, textsOf)) {
            left_.insert(key);
            reached_.insert(places.begin(), places.end());
        }
    }

    bool hasLeft(const std::string& key) const { return left_.contains(key); }
    bool hasReached(const std::string& key) const { return reached_.contains(key); }

private:
    std::set<std::string> left_;
    std::set<std::string> reached_;
};

void checkTranslationOfField(Inspection& record, const Json& entry, const std::string& pointer,
                             const MovedTexts& moved) {
    const std::string key = textOf(entry, "key");
    const std::string source = textOf(entry, "source");
    if (moved.hasLeft(key)) {
        checkTranslated(record, entry, pointer, source);
        return;
    }
    const auto sources = sourcesOf(record, recordOfString(key));
    const bool isKnown = sources->contains(key);
    const bool isDisplaced =
        isKnown && moved.hasReached(key) && !source.empty() && sources->at(key) != source;
    if (isKnown && !isDisplaced) {
        checkTranslated(record, entry, pointer, sources->at(key));
        return;
    }
    record.report({.code = "unknown-string",
                   .severity = Severity::Advice,
                   .message = "The project has no text " + inQuotes(isDisplaced ? source : key) +
                              " to translate.",
                   .pointer = pointer + "/key",
                   .fix = Fix{"Remove the translation", Fix::Kind::Remove, record.key(), pointer}});
}

} // namespace

void checkTranslation(Inspection& record) {
    if (record.key().type != "languages" || record.hasErrorWithin("")) {
        return;
    }
    std::set<std::string> seen;
    const Json& entries = listAt(&record.value(), "/strings");
    const std::string sourceLanguage = textAt(record.valueOf(RecordKey::project()), "/language");
    const std::map<std::string, std::string> ownTexts = ownTextsOf(record, sourceLanguage);
    const MovedTexts moved(record, entries);
    checkFont(record, entries);
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Json& entry = entries[index];
        const std::string key = textOf(entry, "key");
        const std::string pointer = childPointer("/strings", index);
        if (!seen.insert(key).second) {
            record.warning("duplicate-string", pointer + "/key",
                           inQuotes(key) + " has an earlier translation, which this one replaces.");
        }
        if (!namesAField(record.catalog(), key)) {
            const auto own = ownTexts.find(key);
            if (record.key().id != sourceLanguage) {
                checkTranslated(record, entry, pointer,
                                own != ownTexts.end() ? own->second : textOf(entry, "source"));
            }
        } else {
            checkTranslationOfField(record, entry, pointer, moved);
        }
    }
}

} // namespace playbench::editor
