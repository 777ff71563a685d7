#include "runtime/save/save_file.h"

#include "runtime/base/files.h"
#include "runtime/base/wording.h"
#include "runtime/save/stored.h"

#include <nlohmann/json.hpp>

namespace playbench::save {

namespace {

template <class Stored>
std::string storedText(const Stored& stored, int indent) {
    Json json = jsonOf(stored);
    json["format"] = format;
    return json.dump(indent);
}

template <class Stored>
Result<Stored> storedIn(const Result<std::string>& bytes, const std::string& name) {
    if (!bytes) {
        return bytes.error();
    }
    const JsonPtr json = parseJson(*bytes).value;
    const Json* version = json ? findChild(*json, "format") : nullptr;
    if (version == nullptr) {
        return Error{name + " is damaged, or is another kind of file."};
    }
    if (*version != format) {
        return Error{name + " has format " + version->dump() + ", and this version reads format " +
                     std::to_string(format) + "."};
    }
    Stored stored;
    if (const auto failure = fillFrom(*json, stored)) {
        return Error{name + " is damaged at " + *failure};
    }
    return stored;
}

} // namespace

Status write(const std::filesystem::path& file, const sim::SavedGame& saved) {
    return writeFileAtomically(file, storedText(saved, 1) + "\n");
}

Status write(const std::filesystem::path& file, const Profiles& profiles) {
    return writeFileAtomically(file, storedText(profiles, 1) + "\n");
}

Result<sim::SavedGame> read(const std::filesystem::path& file) {
    return storedIn<sim::SavedGame>(readFile(file),
                                    "The saved game " + inQuotes(file.filename().string()));
}

Result<Profiles> readProfiles(const std::filesystem::path& file) {
    return storedIn<Profiles>(readFile(file),
                              "The profile file " + inQuotes(file.filename().string()));
}

std::string savedGameText(const sim::SavedGame& saved) {
    return storedText(saved, -1);
}

Result<sim::SavedGame> savedGameIn(const std::string& text) {
    return storedIn<sim::SavedGame>(text, "The saved game");
}

} // namespace playbench::save
