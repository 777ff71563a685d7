#pragma once

#include "editor/exchange/maps/building/map_builder.h"

namespace playbench::editor {

/// The classes of the Tiled project that a map belongs to. A map holds only the members that were
/// changed, and the others are here. Its files are read when the first class is asked for.
class TiledClasses {
public:
    explicit TiledClasses(MapBuilder& builder) : builder_(builder) {}

    /// A list of properties with their defaults; null if there is no such class. `uses` are
    /// Tiled's words for what has the class, such as "object" or "layer". Throws BadMap.
    const Json* membersOf(const std::string& name, std::initializer_list<const char*> uses);
    /// The value that a number stands for in an enum, or its flags as "a,b". Empty if there is no
    /// such enum or value. Throws BadMap.
    std::optional<std::string> wordOf(const std::string& name, std::int64_t number);

private:
    struct Class {
        Json members;
        /// Empty for all.
        Json uses;
        std::string file;
    };

    struct Enum {
        Json values;
        bool areFlags = false;
    };

    void load();
    bool readProject(const std::filesystem::path& file, const std::filesystem::path& mapFolder);
    void readObjectTypes(const std::filesystem::path& file);
    void add(const std::string& name, Class added);

    MapBuilder& builder_;
    bool isLoaded_ = false;
    std::multimap<std::string, Class> classes_;
    std::map<std::string, Enum> enums_;
};

} // namespace playbench::editor
