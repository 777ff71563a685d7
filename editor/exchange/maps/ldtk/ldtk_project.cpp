#include "editor/exchange/maps/ldtk/ldtk_project.h"

#include "editor/exchange/maps/linked_path.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/text/splice.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

LdtkProject::LdtkProject(MapBuilder& into, const Json& file, std::string name)
    : builder(into), prefix(std::move(name)) {
    Fields project(file, "the project");
    Fields definitions = project.group("defs");
    for (const char* list : {"layers", "tilesets", "entities"}) {
        for (const Json& entry : definitions.list(list)) {
            definitions_.emplace(
                std::pair(list,
                          Fields(entry, "a definition in " + inQuotes(list)).whole("uid", -1)),
                &entry);
        }
    }
    listLevels(project, "");
    for (const Json& entry : project.list("worlds")) {
        Fields world(entry, "a world");
        listLevels(world, world.text("identifier"));
    }
    std::vector<WantedLevel> wanted;
    std::set<std::string> parts;
    for (const ListedLevel& one : levels) {
        Fields level(*one.listed, "a level");
        const std::string own = level.text("identifier");
        const bool isFirst = levelsByWord_.emplace(own, wanted.size()).second;
        levelsByWord_.emplace(level.text("iid"), wanted.size());
        std::string full = prefix;
        full.append(isFirst ? "" : "_" + one.world).append("_").append(own);
        WantedLevel& next = wanted.emplace_back(
            WantedLevel{levels.size() == 1 ? prefix : idFromText(full), own, level.text("iid"),
                        level.whole("uid", static_cast<int>(wanted.size()))});
        if (!parts.insert(next.part()).second) {
            next.iid.append("+").append(own);
        }
    }
    levelsByWord_.erase("");
    const std::vector<std::string> ids = builder.beginLevels(wanted);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        levels[index].id = ids[index];
    }
}

void LdtkProject::listLevels(Fields& world, const std::string& name) {
    const bool isLine = world.text("worldLayout").starts_with("Linear");
    int order = 0;
    for (const Json& level : world.list("levels")) {
        levels.push_back({&level, name, isLine ? std::optional(order++) : std::nullopt});
    }
}

const Json* LdtkProject::findDefinition(const std::string& list, int uid) const {
    const auto entry = definitions_.find({list, uid});
    return entry != definitions_.end() ? entry->second : nullptr;
}

Fields LdtkProject::definition(const std::string& list, int uid) const {
    const Json* entry = findDefinition(list, uid);
    if (entry == nullptr) {
        throw BadMap("In 'defs' of the project: " + inQuotes(list) + " has nothing with the uid " +
                     std::to_string(uid) + ".");
    }
    return {*entry, "the definition of " + inQuotes(textOf(*entry, "identifier"))};
}

JsonPtr LdtkProject::load(const ListedLevel& level) const {
    Fields listed(*level.listed, "the level " + inQuotes(textOf(*level.listed, "identifier")));
    const std::string path = listed.text("externalRelPath");
    if (path.empty()) {
        if (listed.take("layerInstances") == nullptr) {
            listed.fail("It has no 'layerInstances', and names no file that has them.");
        }
        return {JsonPtr(), level.listed};
    }
    JsonPtr own = sharedJson(readLinkedFile(pathOf(path)));
    if (const std::string iid = textOf(*own, "iid");
        !own->contains("layerInstances") || (!iid.empty() && iid != listed.text("iid"))) {
        listed.fail(inQuotes(path) + " does not hold this level. Save the project again in LDtk.");
    }
    return own;
}

const LdtkProject::ListedLevel* LdtkProject::findLevel(const std::string& word) const {
    const auto index = levelsByWord_.find(word);
    return index != levelsByWord_.end() ? &levels[index->second] : nullptr;
}

std::filesystem::path LdtkProject::pathOf(std::string relative) const {
    return linkedPath(builder.file(), std::move(relative));
}

void LdtkProject::report(std::size_t done, std::size_t total) const {
    builder.report("Reading the levels", present * total + done, levels.size() * total);
}

std::vector<double> numbersIn(Fields& source, const std::string& key, std::size_t count) {
    const Json& list = source.list(key);
    const auto isFine = [](const Json& part) {
        return part.is_number() && std::fabs(part.get<double>()) < 1e7;
    };
    if (list.size() != count || !std::ranges::all_of(list, isFine)) {
        source.fail(inQuotes(key) + " must be " + countOf(count, "number") + " below ten million.");
    }
    return list;
}

int sideIn(Fields& source, const std::string& key) {
    const int side = source.whole(key);
    if (side < 1 || side > limits::imageSide) {
        source.fail(inQuotes(key) + " must be from 1 to 4,096.");
    }
    return side;
}

} // namespace playbench::editor
