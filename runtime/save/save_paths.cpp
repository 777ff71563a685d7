#include "runtime/save/save_paths.h"

#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/base/id.h"
#include "runtime/save/save_file.h"

#include <algorithm>

namespace playbench::save {
namespace {

namespace fs = std::filesystem;

fs::path modesFolderOf(const fs::path& home) {
    return fs::path(home).concat(".modes");
}

fs::path homeByName(const fs::path& folder, std::string name) {
    // Leaves room for ".json.profiles" in a file's name.
    constexpr std::size_t longest = 241;
    std::ranges::replace(name, '/', '_');
    return folder / ((name.size() > longest ? hashText(hashBytes(name)) : name) + ".json");
}

bool isInUse(const fs::path& home) {
    return isThere(home) || isThere(profileFileOf(home)) || isThere(modesFolderOf(home));
}

Status copyHome(const fs::path& from, const fs::path& to) {
    std::vector<fs::path> files = saveFilesOf(from);
    files.push_back(profileFileOf(from));
    for (const fs::path& file : files) {
        const fs::path copy = fs::path(to).concat(file.string().substr(from.string().size()));
        if (!isThere(file) || isThere(copy)) {
            continue;
        }
        const auto bytes = readFile(file);
        if (Status copied = bytes ? writeFileAtomically(copy, *bytes) : bytes.error(); !copied) {
            return copied;
        }
    }
    return Done{};
}

std::string modeSavedIn(const fs::path& home, const fs::path& file) {
    if (file != home) {
        return file.stem().string();
    }
    const auto bytes = readFile(file);
    return bytes ? savedModeIn(*bytes) : "";
}

} // namespace

bool isThere(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(file, ignored);
}

Result<fs::path> homeOfGame(const fs::path& folder, const std::optional<std::string>& id,
                            const std::vector<std::string>& names) {
    const fs::path home =
        id ? folder / (isValidId(*id) ? *id : hashText(hashBytes(*id))) / "save.json"
           : homeByName(folder, names.front());
    // The marker exists while a copy is under way, so that an interrupted copy is finished later.
    const fs::path marker = fs::path(home).concat(".copying");
    const auto former = std::ranges::find_if(
        names, [&](const std::string& name) { return isInUse(homeByName(folder, name)); });
    if (former == names.end() || (isInUse(home) && !isThere(marker))) {
        return home;
    }
    Status copied = writeFileAtomically(marker, "");
    copied = copied ? copyHome(homeByName(folder, *former), home) : copied;
    if (!copied) {
        return copied.error();
    }
    // An empty folder keeps the home in use, so that a run which has ended is not copied again.
    std::error_code ignored;
    fs::create_directory(modesFolderOf(home), ignored);
    fs::remove(marker, ignored);
    return home;
}

fs::path profileFileOf(const fs::path& home) {
    return fs::path(home).concat(".profiles");
}

std::vector<fs::path> saveFilesOf(const fs::path& home) {
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(modesFolderOf(home), ignored)) {
        if (entry.path().extension() == ".json") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    if (isThere(home)) {
        files.insert(files.begin(), home);
    }
    return files;
}

fs::path saveFileOf(const fs::path& home, const content::Content& all, const std::string& mode) {
    const fs::path own = modesFolderOf(home) / (mode + ".json");
    if (isThere(own) || home.empty()) {
        return home.empty() ? home : own;
    }
    std::optional<fs::path> orphan;
    for (const fs::path& file : saveFilesOf(home)) {
        const std::string saved = modeSavedIn(home, file);
        if (saved == mode) {
            return file;
        }
        if (const auto record = all.find<content::ModeDef>(saved);
            !orphan && !(record && all.exists(record))) {
            orphan = file;
        }
    }
    if (orphan && mode == all.idOf(all.project().defaultMode)) {
        return *orphan;
    }
    return isThere(home) ? own : home;
}

Status setAside(const fs::path& file) {
    fs::path kept;
    for (int number = 1; kept.empty() || isThere(kept); ++number) {
        kept = fs::path(file).concat(".kept-" + std::to_string(number));
    }
    std::error_code failure;
    if (!fs::is_regular_file(file, failure)) {
        return Error{"Cannot write " + file.string() + ": it is not a file.", Fault::Io};
    }
    fs::rename(file, kept, failure);
    if (failure) {
        return Error{"Cannot rename " + file.string() + ": " + failure.message() + ".", Fault::Io};
    }
    return Done{};
}

} // namespace playbench::save
