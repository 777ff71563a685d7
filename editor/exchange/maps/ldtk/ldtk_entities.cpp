#include "editor/exchange/maps/building/map_walls.h"
#include "editor/exchange/maps/ldtk/ldtk_project.h"
#include "editor/exchange/maps/map_roles.h"
#include "editor/exchange/maps/wall_names.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

using ListedLevel = LdtkProject::ListedLevel;

/// The member whose key is `word` in some spelling. Null if there is none.
const Json* fieldCalled(const Json& fields, const std::string& word) {
    for (const auto& member : fields.items()) {
        if (folded(member.key()) == word) {
            return &member.value();
        }
    }
    return nullptr;
}

/// Exits know a spawn point by its name, and all entities of a kind have one name in LDtk. So it
/// gets its field `name`, or else a part of its iid if the level has several.
std::map<std::string, std::string> nameSpawnPoints(const Project& project, const Json& value) {
    constexpr std::size_t iidDigits = 8;
    std::map<std::string, std::vector<std::string>> iidsByName;
    std::map<std::string, std::string> roles;
    Fields level(value, "the level " + inQuotes(textOf(value, "identifier")));
    for (const Json& layer : level.list("layerInstances")) {
        for (const Json& entry :
             Fields(layer, "a layer of " + level.place()).list("entityInstances")) {
            Fields entity(entry, "an entity of " + level.place());
            const auto [role, isNew] = roles.try_emplace(entity.text("__identifier"));
            role->second = isNew ? roleOfClass(project, role->first) : role->second;
            if (role->second == "spawn_point" || role->second == "player_start") {
                const Json fields = ldtkFieldsOf(entity);
                const Json* own = fieldCalled(fields, "name");
                const bool isNamed = own != nullptr && own->is_string() && *own != Json("");
                iidsByName[isNamed ? own->get<std::string>() : role->first].push_back(
                    entity.text("iid"));
            }
        }
    }
    std::map<std::string, std::string> names;
    for (const auto& [name, iids] : iidsByName) {
        for (const std::string& iid : iids) {
            names[iid] = name;
            if (iids.size() > 1) {
                names[iid].append(" ").append(idFromText(iid), 0, iidDigits);
            }
        }
    }
    names.erase("");
    return names;
}

class LdtkEntityReader {
public:
    LdtkEntityReader(LdtkProject& project, const ListedLevel& level, Fields& layer)
        : project_(project), level_(level), layer_(layer),
          offsetX_(layer.number("__pxTotalOffsetX", 0)),
          offsetY_(layer.number("__pxTotalOffsetY", 0)),
          walls_(layer.place(), layer.text("__identifier"), std::nullopt,
                 namesCollision(layer.text("__identifier"))) {}

    const ObjectWalls& walls() const { return walls_; }

    Json read(Fields source, std::size_t position) {
        const std::string kind = source.text("__identifier");
        const std::string id = idFromText(source.text("iid"));
        Json entity = {{"id", id.empty() ? std::to_string(position) : id}, {"name", kind}};
        readArea(source, entity);
        Json properties = ldtkFieldsOf(source);
        if (!source.list("__tags").empty()) {
            properties.emplace("ldtk_tags", source.list("__tags"));
        }
        const std::string role = roleOfClass(project_.builder.project(), kind);
        if (role == "exit") {
            leadExit(properties);
        } else if (role == "lane") {
            drawLane(properties, entity);
        } else if (role == "spawn_point" || role == "player_start") {
            entity["name"] = spawnName(level_, source.text("iid")).value_or(kind);
        }
        setUnless(entity, "properties", properties, Json::object());
        if (walls_.isPlainWall(entity, kind)) {
            entity["role"] = {{"kind", "marker"}, {"category", kind}};
        } else {
            project_.builder.giveRole(entity, kind);
            noteWallToDefend(project_.builder, entity, kind);
        }
        walls_.decide(entity, wordForWalls(source));
        project_.builder.leaveOut(
            "The definitions of entities and enums, with their tiles, icons and colors, "
            "are left out. Each entity keeps its fields as properties.");
        return entity;
    }

private:
    /// A tag that speaks of walls, or else the entity's name.
    static std::string wordForWalls(Fields& source) {
        for (const Json& tag : source.list("__tags")) {
            const std::string word = tag.is_string() ? tag.get<std::string>() : "";
            if (namesCollision(word) || deniesWalls(word) || namesOpenArea(word)) {
                return word;
            }
        }
        return source.text("__identifier");
    }

    /// Before LDtk 0.8, only the definition had the size and the pivot.
    void readArea(Fields& source, Json& entity) const {
        static const Json none = Json::object();
        const Json* found = project_.findDefinition("entities", source.whole("defUid", -1));
        const Json& usual = found != nullptr ? *found : none;
        const auto sideOf = [&](const char* key) {
            return source.number(key, usual.contains(key) ? std::optional(numberOf(usual, key))
                                                          : std::nullopt);
        };
        const std::vector<double> spot = numbersIn(source, "px", 2);
        const std::vector<double> pivot =
            source.take("__pivot") != nullptr
                ? numbersIn(source, "__pivot", 2)
                : std::vector{numberOf(usual, "pivotX"), numberOf(usual, "pivotY")};
        entity["x"] = numberJson(spot[0] - pivot[0] * sideOf("width") + offsetX_);
        entity["y"] = numberJson(spot[1] - pivot[1] * sideOf("height") + offsetY_);
        entity["width"] = numberJson(sideOf("width"));
        entity["height"] = numberJson(sideOf("height"));
    }

    std::optional<std::string> spawnName(const ListedLevel& level, const std::string& iid) {
        const auto [names, isNew] = project_.spawnNames.try_emplace(&level);
        if (isNew) {
            names->second = nameSpawnPoints(project_.builder.project(), *project_.load(level));
        }
        const auto name = names->second.find(iid);
        return name != names->second.end() ? std::optional(name->second) : std::nullopt;
    }

    /// An exit names its level as LDtk does, or refers to the spawn point that it leads to.
    void leadExit(Json& properties) {
        std::vector<Json> references;
        for (const auto& member : properties.items()) {
            Json& value = member.value();
            if (const ListedLevel* level = value.is_string() && folded(member.key()) == "level"
                                               ? project_.findLevel(value)
                                               : nullptr) {
                value = level->id;
                return;
            }
            if (value.is_object() && value.contains("entityIid")) {
                references.push_back(value);
            }
        }
        const Json* named = fieldCalled(properties, "level");
        if (references.empty() || (named != nullptr && named->is_string())) {
            return;
        }
        const ListedLevel* level = project_.findLevel(textOf(references.front(), "levelIid"));
        if (level == nullptr || references.size() > 1) {
            project_.builder.leaveOut("An exit of " + layer_.place() + " leads nowhere, because " +
                                      (level == nullptr ? "the level that it refers to is gone."
                                                        : "it refers to several entities."));
            return;
        }
        properties["level"] = level->id;
        if (const auto name = spawnName(*level, textOf(references.front(), "entityIid"))) {
            properties["spawn"] = *name;
        } else {
            project_.builder.note(
                Severity::Warning, "import-guess",
                "An exit of " + layer_.place() + " refers to an entity that is no spawn " +
                    "point, so it leads to the start of " + inQuotes(level->id) + ".");
        }
    }

    /// From the entity's middle through its first list of points, which are cells of the layer.
    void drawLane(const Json& properties, Json& entity) const {
        const auto isPath = [](const Json& value) {
            return value.is_array() && !value.empty() && value.front().contains("cx");
        };
        const auto path = std::ranges::find_if(properties, isPath);
        if (path == properties.end()) {
            return;
        }
        const int side = sideIn(layer_, "__gridSize");
        const auto add = [&](double x, double y) {
            entity["points"].push_back({{"x", numberJson(x)}, {"y", numberJson(y)}});
        };
        entity["outline"] = "line";
        add(numberOf(entity, "width") / 2, numberOf(entity, "height") / 2);
        for (const Json& point : *path) {
            add((numberOf(point, "cx") + 0.5) * side + offsetX_ - numberOf(entity, "x"),
                (numberOf(point, "cy") + 0.5) * side + offsetY_ - numberOf(entity, "y"));
        }
    }

    LdtkProject& project_;
    const ListedLevel& level_;
    Fields& layer_;
    double offsetX_;
    double offsetY_;
    ObjectWalls walls_;
};

} // namespace

Json ldtkFieldsOf(Fields& source) {
    Json properties = Json::object();
    for (const Json& entry : source.list("fieldInstances")) {
        Fields field(entry, "a field of " + source.place());
        const std::string name = field.text("__identifier");
        if (name.empty()) {
            field.fail("'__identifier' is missing.");
        }
        properties[name] = entry.value("__value", Json());
    }
    return properties;
}

Json ldtkEntitiesOf(LdtkProject& project, const ListedLevel& level, Fields& layer,
                    const std::function<void()>& report) {
    LdtkEntityReader reader(project, level, layer);
    const Json& listed = layer.list("entityInstances");
    Json entities = Json::array();
    std::map<std::string, int> counts;
    for (const Json& entry : listed) {
        report();
        Json entity = reader.read({entry, "an entity of " + layer.place()}, entities.size());
        const std::string id = entity["id"];
        entity["id"] = numberedId(id, ++counts[id]);
        entities.push_back(std::move(entity));
    }
    reader.walls().report(project.builder);
    return entities;
}

} // namespace playbench::editor
