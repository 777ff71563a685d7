#include "editor/exchange/maps/linked_path.h"

#include "editor/exchange/maps/map_fields.h"
#include "runtime/base/wording.h"

#include <QString>

namespace playbench::editor {

namespace {

/// macOS also takes an accent that is a character of its own for one that is not.
QString caselessName(const std::filesystem::path& name) {
    return QString::fromStdString(name.string())
        .normalized(QString::NormalizationForm_C)
        .toCaseFolded();
}

/// What `step` may lead to from any of the folders.
std::set<std::filesystem::path> caselessSteps(const std::set<std::filesystem::path>& folders,
                                              const std::filesystem::path& step) {
    namespace fs = std::filesystem;
    constexpr std::size_t most = 16;
    const QString wanted = caselessName(step);
    std::set<fs::path> found;
    for (const fs::path& folder : folders) {
        std::error_code failure;
        if (found.size() < most && fs::exists(folder / step, failure)) {
            found.insert(folder / step);
        }
        for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure);
             !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
            if (found.size() < most && caselessName(entry->path().filename()) == wanted) {
                found.insert(folder / entry->path().filename());
            }
        }
    }
    return found;
}

} // namespace

std::filesystem::path linkedPath(const std::filesystem::path& file, std::string path) {
    // Some programs write Windows's.
    std::ranges::replace(path, '\\', '/');
    std::filesystem::path written = file.parent_path() / path;
    if (std::error_code ignored; std::filesystem::exists(written, ignored)) {
        return written;
    }
    std::set<std::filesystem::path> found = {file.parent_path()};
    for (const std::filesystem::path& step : std::filesystem::path(path)) {
        found = caselessSteps(found, step);
    }
    if (found.size() > 1) {
        throw BadMap("It names " + inQuotes(path) + ", and both " +
                     inQuotes(found.begin()->generic_string()) + " and " +
                     inQuotes(found.rbegin()->generic_string()) +
                     " fit that in another letter case. Rename one of them.");
    }
    return found.empty() ? written : *found.begin();
}

} // namespace playbench::editor
