#pragma once

#include "editor/exchange/maps/building/map_builder.h"

namespace playbench::editor {

/// What the levels of an LDtk project share. Its methods throw BadMap.
class LdtkProject {
public:
    struct ListedLevel {
        /// As the project's file has it. With separate level files, that is without its layers.
        const Json* listed = nullptr;
        std::string world;
        /// Its position in a world whose levels lie in a line, where nothing else tells.
        std::optional<int> order;
        /// Of its record.
        std::string id = {};
    };

    /// Also finds the records of its levels. `name` starts the ids of what is new.
    LdtkProject(MapBuilder& into, const Json& file, std::string name);

    /// `list` is "layers", "tilesets" or "entities". Null if there is none with the uid.
    const Json* findDefinition(const std::string& list, int uid) const;
    Fields definition(const std::string& list, int uid) const;

    /// With its layers, from its own file if it has one.
    JsonPtr load(const ListedLevel& level) const;
    /// By its iid or its name. Null if there is none.
    const ListedLevel* findLevel(const std::string& word) const;
    /// Of a file that the project names.
    std::filesystem::path pathOf(std::string relative) const;

    /// How far the reading of the present level has come.
    void report(std::size_t done, std::size_t total) const;

    MapBuilder& builder;
    const std::string prefix;
    std::vector<ListedLevel> levels;
    /// The position of the level that is being read.
    std::size_t present = 0;
    /// The names of each level's spawn points by their iids, once an exit has asked.
    std::map<const ListedLevel*, std::map<std::string, std::string>> spawnNames;
    /// Of the backgrounds that were scaled so far.
    std::int64_t backgroundPixels = 0;

private:
    void listLevels(Fields& world, const std::string& name);

    std::map<std::pair<std::string, int>, const Json*> definitions_;
    std::map<std::string, std::size_t> levelsByWord_;
};

/// A list of `count` numbers, such as a tile's `px`.
std::vector<double> numbersIn(Fields& source, const std::string& key, std::size_t count);
/// The side of a cell or a tile.
int sideIn(Fields& source, const std::string& key);

/// The custom fields of a level or an entity.
Json ldtkFieldsOf(Fields& source);
/// Calls `report` before each.
Json ldtkEntitiesOf(LdtkProject& project, const LdtkProject::ListedLevel& level, Fields& layer,
                    const std::function<void()>& report);
/// An image layer. Null if the level has no background image.
Json ldtkBackgroundOf(LdtkProject& project, Fields& level);

} // namespace playbench::editor
