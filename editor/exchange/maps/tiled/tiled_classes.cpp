#include "editor/exchange/maps/tiled/tiled_classes.h"

#include "editor/exchange/maps/linked_path.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

namespace fs = std::filesystem;

std::set<fs::path> tiledProjectsIn(const fs::path& folder) {
    std::set<fs::path> files;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure);
         !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
        const fs::path& file = entry->path();
        // macOS leaves a hidden companion of each file on other systems' disks.
        if (lowerCase(file.extension().string()) == ".tiled-project" &&
            !file.filename().string().starts_with("._")) {
            files.insert(file);
        }
    }
    return files;
}

bool liesWithin(const fs::path& inner, const fs::path& outer) {
    const fs::path way = inner.lexically_relative(outer.lexically_normal());
    return !way.empty() && *way.begin() != "..";
}

} // namespace

const Json* TiledClasses::membersOf(const std::string& name,
                                    std::initializer_list<const char*> uses) {
    if (name.empty()) {
        return nullptr;
    }
    if (!std::exchange(isLoaded_, true)) {
        load();
    }
    const Class* found = nullptr;
    for (auto [entry, end] = classes_.equal_range(name); entry != end; ++entry) {
        const Class& one = entry->second;
        const auto isAllowed = [&](const char* use) {
            return one.uses.empty() || std::ranges::count(one.uses, Json(use)) != 0;
        };
        if (std::ranges::none_of(uses, isAllowed)) {
            continue;
        }
        if (found != nullptr && found->members != one.members) {
            builder_.leaveOut("Both " + found->file + " and " + one.file + " define the class " +
                              inQuotes(name) + ". Its defaults come from the first.");
        }
        found = found != nullptr ? found : &one;
    }
    return found != nullptr ? &found->members : nullptr;
}

std::optional<std::string> TiledClasses::wordOf(const std::string& name, std::int64_t number) {
    if (!std::exchange(isLoaded_, true)) {
        load();
    }
    const auto found = enums_.find(name);
    if (found == enums_.end() || number < 0) {
        return std::nullopt;
    }
    const auto& [values, areFlags] = found->second;
    if (!areFlags) {
        return number < std::ssize(values) ? std::optional(values[number].get<std::string>())
                                           : std::nullopt;
    }
    std::string words;
    for (std::size_t flag = 0; flag < values.size() && number != 0; ++flag, number /= 2) {
        if (number % 2 != 0) {
            words.append(words.empty() ? "" : ",").append(values[flag].get<std::string>());
        }
    }
    return number == 0 ? std::optional(words) : std::nullopt;
}

/// Takes the projects of the nearest folder that has one for this map.
void TiledClasses::load() {
    std::error_code ignored;
    const fs::path own = fs::absolute(builder_.file(), ignored).lexically_normal().parent_path();
    bool isFound = false;
    for (fs::path folder = own; !isFound && folder.has_relative_path();
         folder = folder.parent_path()) {
        for (const fs::path& file : tiledProjectsIn(folder)) {
            isFound = readProject(file, own) || isFound;
        }
    }
    if (const fs::path usual = own / "objecttypes.xml"; !isFound && fs::exists(usual, ignored)) {
        readObjectTypes(usual);
    }
}

/// Returns whether the map belongs to it.
bool TiledClasses::readProject(const fs::path& file, const fs::path& mapFolder) {
    const Json json = readLinkedFile(file);
    const std::string name = file.filename().string();
    Fields project(json, name);
    const Json& folders = project.list("folders");
    const auto holdsMap = [&](const Json& folder) {
        return folder.is_string() && liesWithin(mapFolder, linkedPath(file, folder));
    };
    if (file.parent_path() != mapFolder && !folders.empty() &&
        std::ranges::none_of(folders, holdsMap)) {
        return false;
    }
    for (const Json& entry : project.list("propertyTypes")) {
        Fields type(entry, "a type of " + name);
        if (type.text("type") == "class") {
            add(type.text("name"), {type.list("members"), type.list("useAs"), name});
        } else if (type.text("type") == "enum") {
            enums_.emplace(type.text("name"),
                           Enum{type.list("values"), type.flag("valuesAsFlags")});
        }
    }
    // Before Tiled 1.9. A project names the file before it has been written.
    const std::string types = project.text("objectTypesFile");
    if (std::error_code ignored; !types.empty() && fs::exists(linkedPath(file, types), ignored)) {
        readObjectTypes(linkedPath(file, types));
    }
    return true;
}

void TiledClasses::readObjectTypes(const fs::path& file) {
    const Json json = readLinkedFile(file, "objecttypes");
    const std::string name = file.filename().string();
    for (const Json& entry : Fields(json, name).list("objecttypes")) {
        Fields type(entry, "a type of " + name);
        add(type.text("name"), {type.list("properties"), Json::array({"object", "tile"}), name});
    }
}

void TiledClasses::add(const std::string& name, Class added) {
    // Each of a name is looked at for every object.
    if (constexpr std::size_t mostOfAName = 16; classes_.count(name) >= mostOfAName) {
        throw BadMap("In " + added.file + ": The class " + inQuotes(name) +
                     " is defined more than 16 times.");
    }
    classes_.emplace(name, std::move(added));
}

} // namespace playbench::editor
