#include "runtime/save/save_file.h"

#include "runtime/base/files.h"
#include "runtime/base/wording.h"
#include "runtime/save/json_fields.h"

#include <nlohmann/json.hpp>

namespace playbench::save {

namespace {

template <class Stored>
std::string storedText(const Stored& stored, int indent) {
    Json json = jsonOf(stored);
    json["format"] = format;
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// A missing key takes its default. But a file with none of `identifyingKeys` is of another kind.
template <class Stored>
Result<Stored> storedIn(const Result<std::string>& bytes, const std::string& name,
                        std::initializer_list<const char*> identifyingKeys) {
    if (!bytes) {
        return bytes.error();
    }
    const JsonPtr json = parseJson(*bytes).value;
    const Json* version = json ? findChild(*json, "format") : nullptr;
    const auto isThere = [&](const char* key) { return json->contains(key); };
    if (version == nullptr ||
        (*version == format && std::ranges::none_of(identifyingKeys, isThere))) {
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
    const std::string text = savedGameText(saved) + "\n";
    if (text.size() > limits::fileBytes) {
        return Error{"The saved game would be larger than the limit of 64 MiB for a file."};
    }
    return writeFileAtomically(file, text);
}

Status write(const std::filesystem::path& file, const Profiles& profiles) {
    return writeFileAtomically(file, storedText(profiles, 1) + "\n");
}

Result<sim::SavedGame> read(const std::filesystem::path& file) {
    const auto bytes = readFile(file);
    return bytes ? savedGameIn(*bytes, file) : bytes.error();
}

Result<Profiles> readProfiles(const std::filesystem::path& file) {
    return storedIn<Profiles>(
        readFile(file), "The profile file " + inQuotes(file.filename().string()), {"players"});
}

std::string savedGameText(const sim::SavedGame& saved) {
    return storedText(saved, -1);
}

Result<sim::SavedGame> savedGameIn(const std::string& text, const std::filesystem::path& file) {
    return storedIn<sim::SavedGame>(
        text, "The saved game" + (file.empty() ? "" : " " + inQuotes(file.filename().string())),
        {"mode", "character"});
}

std::string savedModeIn(const std::string& text) {
    const JsonPtr json = parseJson(text).value;
    return json ? textOf(*json, "mode") : "";
}

} // namespace playbench::save
