#include "editor/checks/checks.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkCharacterPool(Inspection& record) {
    if (record.key().type != "modes") {
        return;
    }
    const Json* listed = findChild(record.value(), "characters");
    if (listed != nullptr && listed->empty() && record.recordCount("characters") == 0) {
        record.error("no-character", "/characters",
                     "This mode has no character to play. Add one to the project.");
    }
}

} // namespace playbench::editor
