#include "editor/checks/checks.h"
#include "editor/schema/compiling/drafts.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkTeamSchema(Inspection& record) {
    if (!record.key().isSchema()) {
        return;
    }
    const std::string fault = record.catalog().faultOf(record.key().id + ".json");
    const auto ignored = fault.empty()
                             ? schema::ignoredKeywords(*record.resolved().chain.front()->value)
                             : Error{fault};
    if (!ignored) {
        record.error("invalid-schema", "", ignored.error().message);
        return;
    }
    for (const schema::IgnoredKeyword& keyword : *ignored) {
        record.report({.code = "ignored-keyword",
                       .severity = keyword.isHarmless ? Severity::Advice : Severity::Warning,
                       .message = keyword.message,
                       .pointer = keyword.pointer,
                       .inKey = true});
    }
}

} // namespace playbench::editor
