#include "editor/project/refactor/upgrade.h"

#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <array>

namespace playbench::editor {

std::span<const Upgrade> upgrades() {
    static constexpr std::array<Upgrade, projectFormat - 1> steps = {};
    return steps;
}

Edit upgradeProject(const Project& project, std::span<const Upgrade> steps) {
    const RecordPtr settings = project.find(RecordKey::project());
    const Json* format =
        settings && settings->value ? findChild(*settings->value, "format") : nullptr;
    if (format == nullptr || !format->is_number_integer() || *format < 1 ||
        *format > steps.size() + 1) {
        return Error{"project.json must parse and have a 'format' from 1 to " +
                     std::to_string(steps.size() + 1) + "."};
    }
    const std::span due = steps.subspan(format->get<std::size_t>() - 1);
    ChangeSet changes{"migrate", {}};
    for (const RecordPtr& record : due.empty() ? std::vector<RecordPtr>() : project.allRecords()) {
        if (!record->isEditable()) {
            return Error{record->key.file() +
                         " must be repaired before the project can be migrated."};
        }
        Json value = *record->value;
        for (const Upgrade step : due) {
            step(record->key, value);
        }
        if (record == settings) {
            value["format"] = steps.size() + 1;
        }
        if (value != *record->value) {
            changes.patches.push_back(
                {record->key, record,
                 makeRecord(record->key, project.schemaOf(record->key.type), std::move(value))});
        }
    }
    return changes;
}

} // namespace playbench::editor
