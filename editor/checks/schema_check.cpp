#include "editor/checks/checks.h"
#include "editor/schema/validator.h"

namespace playbench::editor {

void checkSchema(Inspection& record) {
    for (schema::Violation& violation : schema::validate(record.schema(), record.value())) {
        record.report({.code = std::move(violation.code),
                       .message = std::move(violation.message),
                       .pointer = std::move(violation.pointer),
                       .inKey = violation.inKey});
    }
}

} // namespace playbench::editor
