#include "editor/checks/checks.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkIds(Inspection& record) {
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
