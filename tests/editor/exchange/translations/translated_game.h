#pragma once

#include "editor/exchange/files/import.h"
#include "editor/exchange/translations/strings_extract.h"
#include "tests/support/stories.h"

namespace playbench::tests {

/// A small game in English with a rat, which takes in files of translations.
class TranslatedGame {
public:
    const Project& project() const { return project_; }

    /// Returns the errors and warnings, a line each, or why the file is refused.
    std::string take(const std::string& name, const std::string& bytes,
                     const editor::Mapping& mapping = {}) {
        const auto plan = editor::planImport(project_, name, bytes, mapping);
        if (!plan) {
            return plan.error().message;
        }
        project_ = project_.with(plan->changes.patches);
        std::string said;
        for (const editor::Diagnostic& one : plan->diagnostics) {
            if (one.severity != editor::Severity::Advice) {
                said.append(one.message).append(" [").append(one.code).append("]\n");
            }
        }
        return said;
    }

    /// An edit in Playbench, of a field such as "enemies/rat/name".
    void edit(const std::string& field, const std::string& json) {
        project_ = with(project_, field, json);
    }

    /// What a bundle holds for a language.
    Json shipped(const std::string& language) const {
        return stringsIn(editor::ResolvedProject(project_), language);
    }

    /// The game's own keys with their texts.
    Json ownTexts() const {
        Json texts = Json::object();
        for (const editor::SourceString& source :
             sourceStrings(editor::ResolvedProject(project_))) {
            if (source.place.key.type.empty()) {
                texts[source.key] = source.text;
            }
        }
        return texts;
    }

    std::string extracted(const std::string& name) const {
        return must(editor::extractStrings(project_, "", name));
    }

    bool comesBackUnchanged(const std::string& name) const {
        const auto plan = must(editor::planImport(project_, name, extracted(name), {}));
        return plan.errorCount() == 0 && plan.changes.patches.empty();
    }

private:
    Project project_ = storyOf({{"enemies/rat", {{"name", "Giant Rat"}, {"max_health", 10}}}});
};

} // namespace playbench::tests
