#pragma once

#include "editor/exchange/files/map_import.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "tests/support/levels.h"

#include <QtEndian>

/// A small project with a folder of maps beside it, and the makings of those maps.
namespace playbench::tests {

class MapStudio {
public:
    MapStudio() {
        write("game/project.json", R"({"format": 1, "name": "Game"})");
        write("game/enemies/rat.json", R"({"name": "Sewer rat", "max_health": 10})");
    }

    std::filesystem::path path(const std::string& name) const {
        return std::filesystem::path(folder_.path().toStdString()) / name;
    }
    void write(const std::string& name, const std::string& bytes) const {
        must(writeFileAtomically(path(name), bytes));
    }
    std::string read(const std::string& name) const { return must(readFile(path(name))); }
    Project project() const { return must(editor::loadProject(path("game"))); }

    Result<editor::MapPlan> plan(const std::string& file, bool prefersFile = false,
                                 const std::string& id = {}) const {
        return editor::planMapImport(project(), path(file), id, {}, {path("game"), prefersFile});
    }

    /// Writes the file, unless `text` is empty, and imports it.
    editor::MapPlan take(const std::string& file, const std::string& text = {},
                         bool prefersFile = false, const std::string& id = {}) const {
        if (!text.empty()) {
            write(file, text);
        }
        editor::MapPlan planned = must(plan(file, prefersFile, id));
        must(editor::storePatches(path("game"), project(), planned.changes.patches, {},
                                  planned.images));
        return planned;
    }

    /// Such as "levels/cave/layers/0". Null if there is nothing.
    Json at(const std::string& field) const { return valueIn(project(), field); }

    /// An edit in Playbench.
    void change(const std::string& name, const std::function<void(Json&)>& how) const {
        Json value = Json::parse(read("game/" + name + ".json"));
        how(value);
        write("game/" + name + ".json", value.dump());
    }
    void apply(const editor::Edit& edit) const {
        must(editor::storePatches(path("game"), project(), must(edit).patches));
    }
    void rename(const std::string& name, const std::string& id) const {
        apply(editor::renameRecord(editor::Analysis(project()).resolved(),
                                   editor::RecordKey::parse(name), id));
    }

    /// With spaces between them.
    std::string ids(const std::string& type) const {
        const Project loaded = project();
        std::string text;
        for (const editor::RecordPtr& record : loaded.records(type)) {
            text.append(text.empty() ? "" : " ").append(record->key.id);
        }
        return text;
    }

private:
    QTemporaryDir folder_;
};

inline std::string messagesOfMap(const editor::MapPlan& plan) {
    std::string text;
    for (const editor::Diagnostic& diagnostic : plan.diagnostics) {
        text.append(diagnostic.message).append("\n");
    }
    return text;
}

/// A PNG file. `colorAt` gives the three bytes of the pixel at x and y.
inline std::string paintedPng(int width, int height,
                              const std::function<std::string(int, int)>& colorAt) {
    const auto number = [](std::uint32_t value) {
        std::string bytes(4, '\0');
        qToBigEndian(value, bytes.data());
        return bytes;
    };
    const auto chunk = [&](const std::string& kind, const std::string& data) {
        std::uint32_t sum = ~0U;
        for (const char byte : kind + data) {
            sum ^= static_cast<std::uint8_t>(byte);
            for (int bit = 0; bit < 8; ++bit) {
                sum = sum >> 1U ^ ((sum & 1U) != 0 ? 0xEDB88320U : 0);
            }
        }
        return number(data.size()) + kind + data + number(~sum);
    };
    std::string rows;
    for (int y = 0; y < height; ++y) {
        rows += '\0';
        for (int x = 0; x < width; ++x) {
            rows += colorAt(x, y);
        }
    }
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR", number(width) + number(height) + std::string("\x08\x02\0\0\0", 5)) +
           chunk("IDAT", qCompress(QByteArray::fromStdString(rows)).sliced(4).toStdString()) +
           chunk("IEND", "");
}

/// One whose pixels say where they are: red is x, and green is y.
inline std::string gradientPng(int width, int height, char blue = 0) {
    return paintedPng(width, height, [&](int x, int y) {
        return std::string{static_cast<char>(x), static_cast<char>(y), blue};
    });
}

/// LDtk's files. Levels are 4 x 2 cells of 16 px.
namespace ldtk {

inline std::string iid(int number) {
    return QString("%1-0000-11f0-8000-000000000000").arg(number, 8, 10, QChar('0')).toStdString();
}

inline Json layer(int uid, const std::string& name, const std::string& type, const Json& more) {
    Json all = {{"layerDefUid", uid}, {"__identifier", name}, {"__type", type},
                {"__gridSize", 16},   {"__cWid", 4},          {"__cHei", 2}};
    all.update(more);
    return all;
}

/// From a pixel of the sheet to a pixel of the level. Its `t` is wrong, and must not matter.
inline Json tile(content::Cell source, content::Cell spot) {
    return {{"src", {source.x, source.y}}, {"px", {spot.x, spot.y}}, {"t", 0}, {"f", 0}};
}

inline Json tiles(const std::vector<Json>& all, const std::string& name = "Ground") {
    return layer(2, name, "Tiles", {{"__tilesetDefUid", 4}, {"gridTiles", all}});
}

inline Json entity(const std::string& kind, int number, const Json& fields = Json::object()) {
    Json all = {{"__identifier", kind}, {"iid", iid(number)}, {"px", {16, 0}},
                {"__pivot", {0, 0}},    {"width", 16},        {"height", 16}};
    for (const auto& field : fields.items()) {
        all["fieldInstances"].push_back(
            {{"__identifier", field.key()}, {"__value", field.value()}});
    }
    return all;
}

inline Json entities(const std::vector<Json>& all) {
    return layer(1, "Things", "Entities", {{"entityInstances", all}});
}

/// The uppermost layer comes first.
inline Json level(const std::string& name, int number, const std::vector<Json>& layers = {}) {
    return {{"identifier", name}, {"iid", iid(number)}, {"uid", number},
            {"pxWid", 64},        {"pxHei", 32},        {"layerInstances", layers}};
}

/// Its layers' definitions have the uids 1 to 3, and its sheet 4.
inline Json project(const std::vector<Json>& levels) {
    const Json sheet = {{"uid", 4},    {"identifier", "Sheet"}, {"relPath", "sheet.png"},
                        {"pxWid", 32}, {"pxHei", 32},           {"tileGridSize", 16}};
    return {{"jsonVersion", "1.5.3"},
            {"defaultGridSize", 16},
            {"defs",
             {{"layers", {{{"uid", 1}}, {{"uid", 2}}, {{"uid", 3}}}},
              {"tilesets", Json::array({sheet})}}},
            {"levels", levels}};
}

} // namespace ldtk

} // namespace playbench::tests
