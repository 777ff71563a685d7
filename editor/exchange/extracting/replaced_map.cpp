#include "editor/exchange/extracting/replaced_map.h"

#include "editor/exchange/files/map_import.h"
#include "editor/exchange/maps/reimport/map_job.h"
#include "runtime/base/files.h"

namespace playbench::editor {

namespace {

Json withoutImportMark(const RecordPtr& record) {
    Json value = record && record->value ? *record->value : Json::object();
    value.erase(importField);
    return value;
}

/// Whether the map can be imported whole, and would change nothing even if it won all conflicts.
bool bringsNothing(const Project& project, const std::filesystem::path& folder,
                   const std::filesystem::path& file, const std::string& id) {
    const auto plan = planMapImport(project, file, id, {}, {folder, true});
    const auto isIdle = [](const Patch& patch) {
        return withoutImportMark(patch.before) == withoutImportMark(patch.after);
    };
    return plan && std::ranges::all_of(plan->changes.patches, isIdle) &&
           std::ranges::count(plan->diagnostics, "left-out", &Diagnostic::code) == 0;
}

} // namespace

Result<std::vector<Diagnostic>> keepReplacedMap(const Project& project,
                                                const std::filesystem::path& folder,
                                                const RecordKey& subject,
                                                const std::filesystem::path& file) {
    std::vector<Diagnostic> warnings;
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        return warnings;
    }
    const auto bytes = readFile(file);
    const std::string name = file.filename().string();
    if (!isMapFile(file, bytes ? *bytes : "") || (bytes && bytes->empty()) ||
        (subject.type == "levels" && bringsNothing(project, folder, file, subject.id)) ||
        bringsNothing(project, folder, file, "")) {
        return warnings;
    }
    const std::string copy = backupPathOf(file, bytes ? *bytes : "");
    if (const Status kept = bytes ? writeFileAtomically(folder / copy, *bytes) : bytes.error();
        !kept) {
        return Error{name + " is not replaced, because no copy of it can be kept. " +
                     kept.error().message};
    }
    warnings.push_back({"map-replaced",
                        Severity::Warning,
                        "The map that was here held something that the project lacks. It is kept "
                        "in the project as " +
                            copy + ". To open or import it, move it back beside " + name + ".",
                        {},
                        name});
    return warnings;
}

} // namespace playbench::editor
