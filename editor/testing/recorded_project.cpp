#include "editor/testing/recorded_project.h"

#include "editor/project/project.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

bool holds(const std::filesystem::path& folder, const std::map<std::string, std::string>& files) {
    return std::ranges::all_of(files, [&](const auto& file) {
        const Result<std::string> bytes = readFile(folder / file.first);
        return bytes && *bytes == file.second;
    });
}

} // namespace

Result<std::filesystem::path> unpackProject(const save::RecordingFile& file,
                                            const std::filesystem::path& parent) {
    std::map<std::string, std::string> files = file.assets;
    const Project types;
    for (const content::ResolvedRecord& record : file.recording.content) {
        if (const schema::Node* schema = types.catalog().find(record.type);
            schema != nullptr && record.value) {
            const RecordKey key = {record.type, record.id};
            files[key.file()] = makeRecord(key, *schema, *record.value)->bytes.value_or("");
        }
    }
    for (const auto& entry : files) {
        if (const std::filesystem::path path = entry.first;
            path.is_absolute() || std::ranges::count(path, std::filesystem::path("..")) != 0) {
            return Error{"The recording holds " + inQuotes(entry.first) +
                         ", which leads out of a project."};
        }
    }
    const std::string name = hashText(content::hashOf(file.recording.content));
    std::filesystem::path folder = parent / name;
    std::error_code ignored;
    for (int copy = 2; std::filesystem::exists(folder / RecordKey::project().file(), ignored);
         ++copy) {
        if (holds(folder, files)) {
            return folder;
        }
        folder = parent / (name + "_" + std::to_string(copy));
    }
    // Last, because it says that the folder is whole.
    const auto settings = files.extract(RecordKey::project().file());
    for (const auto& [path, bytes] : files) {
        if (const Status written = writeFileAtomically(folder / path, bytes); !written) {
            return written.error();
        }
    }
    if (const Status written = settings
                                   ? writeFileAtomically(folder / settings.key(), settings.mapped())
                                   : Error{"The recording has no project record."};
        !written) {
        return written.error();
    }
    return folder;
}

} // namespace playbench::editor
