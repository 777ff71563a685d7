#include "editor/project/store/portable_names.h"

#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace playbench::editor {
namespace {

/// `inner` leads from the project to a folder.
void findUnportable(const std::filesystem::path& project, const std::string& inner,
                    std::vector<Diagnostic>& found) {
    namespace fs = std::filesystem;
    std::map<std::string, bool> isFolderByName;
    std::error_code failure;
    for (fs::directory_iterator next(project / inner, failure); !failure && next != end(next);
         next.increment(failure)) {
        std::error_code ignored;
        isFolderByName[next->path().filename()] =
            !next->is_symlink(ignored) && next->is_directory(ignored);
    }
    std::map<QString, std::string> firsts;
    for (const auto& [name, isFolder] : isFolderByName) {
        const std::string file = fs::path(inner) / name;
        const auto [first, isNew] =
            firsts.emplace(QString::fromStdString(name).toCaseFolded(), name);
        const std::string why = isNew ? whyWindowsRefuses(name)
                                      : "Windows takes it for " + inQuotes(first->second) +
                                            ", which differs only in case.";
        if (!why.empty()) {
            // A file's name need not be valid UTF-8, and JSON output must be.
            found.push_back({.code = unportableNameCode,
                             .severity = Severity::Warning,
                             .message = QString::fromStdString(why + " Rename it.").toStdString(),
                             .file = QString::fromStdString(file).toStdString()});
        }
        if (isFolder && !name.starts_with('.')) {
            findUnportable(project, file, found);
        }
    }
}

} // namespace

std::string whyWindowsRefuses(const std::string& name) {
    static const QRegularExpression device(
        R"(\A(con|prn|aux|nul|conin\$|conout\$|com[1-9¹²³]|lpt[0-9¹²³]) *(\.|\z))",
        QRegularExpression::CaseInsensitiveOption);
    // Every record is asked about, and few begin as a device does.
    const std::string start = lowerCase(name.substr(0, 3));
    if (std::string_view("con prn aux nul com lpt").find(start) != std::string_view::npos) {
        if (const auto match = device.match(QString::fromStdString(name)); match.hasMatch()) {
            return "Windows keeps the name " + inQuotes(match.captured(1).toStdString()) +
                   " for a device, with any extension, so git cannot check this out there.";
        }
    }
    if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; })) {
        return "Windows allows no control character in a name.";
    }
    if (const std::size_t place = name.find_first_of(R"(<>:"\|?*)"); place != std::string::npos) {
        return "Windows allows no " + inQuotes(name.substr(place, 1)) + " in a name.";
    }
    return name.ends_with('.') || name.ends_with(' ')
               ? "Windows allows no dot or space at the end of a name."
               : "";
}

std::vector<Diagnostic> unportableRecord(const RecordKey& key) {
    const std::string why = whyWindowsRefuses(key.id);
    if (why.empty()) {
        return {};
    }
    return {{unportableNameCode, Severity::Warning, why + " Rename it.", {}, key.file()}};
}

std::vector<Diagnostic> unportableFiles(const std::filesystem::path& project) {
    std::vector<Diagnostic> found;
    for (const char* folder : {"assets", "mappings"}) {
        findUnportable(project, folder, found);
    }
    return found;
}

} // namespace playbench::editor
