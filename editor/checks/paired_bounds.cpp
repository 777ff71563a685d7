#include "editor/checks/checks.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkPairedBounds(Inspection& record) {
    record.forEachField([&](const schema::Field& field) {
        if (field.node.atMost.empty() || !field.value.is_number()) {
            return;
        }
        const std::string partner = childPointer(parentPointer(field.pointer), field.node.atMost);
        const Json* bound = findValue(record.value(), partner);
        if (bound != nullptr && bound->is_number() && field.value > *bound &&
            !record.hasErrorAt(field.pointer) && !record.hasErrorAt(partner)) {
            record.warning("crossed-bounds", field.pointer,
                           inQuotes(lastStep(field.pointer)) + " is " + field.value.dump() +
                               ", which is more than " + inQuotes(field.node.atMost) + " (" +
                               bound->dump() + ").");
        }
    });
}

} // namespace playbench::editor
