#include "editor/schema/scripts.h"

#include "editor/checks/checks.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

std::string kindOf(const schema::Node& node) {
    switch (node.script) {
    case schema::ScriptKind::Condition:
        return "condition";
    case schema::ScriptKind::Action:
        return "action";
    case schema::ScriptKind::Event:
        return "event";
    case schema::ScriptKind::None:
        break;
    }
    return "formula";
}

} // namespace

void checkScripts(Inspection& record) {
    record.forEachField([&](const schema::Field& field) {
        const auto script = schema::parseScript(field.node, field.value);
        if (!script || *script || record.hasErrorAt(field.pointer)) {
            return;
        }
        const std::string kind = kindOf(field.node);
        const std::string_view text = field.value.get_ref<const std::string&>();
        const script::SyntaxError& error = script->error();
        const std::size_t character = characterCount(text.substr(0, error.offset)) + 1;
        record.error("invalid-" + kind, field.pointer,
                     error.offset == 0 ? error.message
                                       : error.message + " (At character " +
                                             std::to_string(character) + " of the " + kind + ".)");
    });
}

} // namespace playbench::editor
