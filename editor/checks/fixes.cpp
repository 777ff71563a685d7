#include "editor/checks/fixes.h"

#include "editor/dialogue/manuscript.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

Edit editOf(const Project& project, const Fix& fix) {
    switch (fix.kind) {
    case Fix::Kind::Set:
        return setField(project, fix.record, fix.pointer, Json::parse(fix.text));
    case Fix::Kind::Append:
        return insertEntry(project, fix.record, fix.pointer, SIZE_MAX, Json::parse(fix.text));
    case Fix::Kind::Rename:
        return renameKey(project, fix.record, fix.pointer, fix.text);
    case Fix::Kind::Remove:
        return removeField(project, fix.record, fix.pointer);
    case Fix::Kind::CreateRecord:
        return createMissing(project, {fix.record});
    case Fix::Kind::AssignIds: {
        auto script = dialogue::Manuscript::open(project, fix.record);
        if (!script) {
            return script.error();
        }
        script->assignIds();
        return script->finish("assign ids", {});
    }
    case Fix::Kind::DeleteRecord:
        break;
    }
    return deleteRecord(project, fix.record);
}

} // namespace playbench::editor
