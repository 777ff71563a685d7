#include "editor/checks/checks.h"
#include "editor/schema/compiling/drafts.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkTeamSchema(Inspection& record) {
    if (!record.key().isSchema()) {
        return;
    }
    if (const std::string fault = record.catalog().faultOf(record.key().id + ".json");
        !fault.empty()) {
        record.error("invalid-schema", "", fault);
        return;
    }
    const schema::Source source(*record.resolved().chain.front()->value);
    for (const schema::IgnoredKeyword& ignored : schema::ignoredKeywords(source)) {
        record.report({.code = "ignored-keyword",
                       .severity = ignored.isHarmless ? Severity::Advice : Severity::Warning,
                       .message = ignored.message,
                       .pointer = ignored.pointer,
                       .inKey = true});
    }
}

} // namespace playbench::editor
