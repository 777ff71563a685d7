#include "editor/merge/named_entries.h"

#include "editor/project/references.h"
#include "editor/project/resolve.h"
#include "editor/project/strings.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

std::vector<EntryUse> entryUsesIn(const Project& project, const Record* record) {
    std::vector<EntryUse> uses;
    if (record == nullptr || !record->isEditable()) {
        return uses;
    }
    const Json& value = *record->value;
    for (const Reference& reference : referencesIn(project.schemaOf(record->key.type), value)) {
        if (!reference.part.empty()) {
            const std::size_t offset = reference.offset + reference.target.id.size() + 1;
            uses.push_back({EntryUse::Kind::Script,
                            reference.pointer,
                            reference.target,
                            {"objectives", reference.part},
                            findValue(value, reference.pointer)->dump() + std::to_string(offset),
                            offset});
        }
    }
    const Json* strings = record->key.type == "languages" ? findChild(value, "strings") : nullptr;
    for (std::size_t index = 0;
         strings != nullptr && strings->is_array() && index < strings->size(); ++index) {
        const std::string key = textOf((*strings)[index], "key");
        if (const Steps steps = pointerSteps("/" + key); steps.size() > 3) {
            uses.push_back({EntryUse::Kind::Translation,
                            childPointer("/strings", index),
                            recordOfString(key),
                            {steps.begin() + 2, steps.end()},
                            key + "\n" + textOf((*strings)[index], "source")});
        }
    }
    if (const Json* factors = findChild(value, "multiply");
        factors != nullptr && factors->is_object()) {
        for (const auto& factor : factors->items()) {
            uses.push_back({EntryUse::Kind::Factor, childPointer("/multiply", factor.key()),
                            record->key, pointerSteps(pointerOfPath(factor.key())), factor.key()});
        }
    }
    return uses;
}

} // namespace playbench::editor
