#include "editor/checks/checks.h"
#include "editor/project/store/portable_names.h"
#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// A type's schema stands for its folder too.
void checkFileName(Inspection& record) {
    const RecordKey& key = record.key();
    const std::string type = key.isSchema() ? schema::typeOfFile(key.id + ".json") : "";
    const std::string remedy = type.empty() ? " Rename it." : " Rename the type and its folder.";
    if (const std::string why = whyWindowsRefuses(key.id); !why.empty()) {
        record.warning(unportableNameCode, "", why + remedy);
    } else if (const std::string folded = lowerCase(type);
               folded != type && schema::Catalog::isBuiltIn(folded)) {
        record.warning(unportableNameCode, "",
                       "Windows takes the folder " + inQuotes(type) +
                           " for that of the built-in type " + inQuotes(folded) +
                           ", which differs only in case." + remedy);
    }
}

} // namespace

void checkIds(Inspection& record) {
    checkFileName(record);
    if (const RecordKey& first = record.namesakes(record.key()).front()->key;
        first != record.key()) {
        record.error("duplicate-id", "",
                     "The id " + inQuotes(record.key().id) + " differs from " + inQuotes(first.id) +
                         " only in case. Rename one of the two files.");
    }
    record.forEachField([&](const schema::Field& list) {
        if (!list.value.is_array()) {
            return;
        }
        std::map<std::string, std::size_t> positions;
        for (std::size_t index = 0; index < list.value.size(); ++index) {
            const std::string id = textOf(list.value[index], "id");
            const auto [first, isNew] = positions.emplace(id, index);
            if (!id.empty() && !isNew) {
                record.error("duplicate-id", childPointer(list.pointer, index) + "/id",
                             "Entry " + std::to_string(first->second + 1) + " already has the id " +
                                 inQuotes(id) + ".");
            }
        }
    });
}

} // namespace playbench::editor
