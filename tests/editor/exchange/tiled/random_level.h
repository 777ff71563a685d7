#pragma once

#include "runtime/content/json.h"

#include <nlohmann/json.hpp>

#include <random>

namespace playbench::tests {

/// Levels and tilesets for the survivors sample, with every field and with values that are hard
/// for Tiled.
class RandomLevels {
public:
    explicit RandomLevels(unsigned seed) : random_(seed) {}

    /// Its tilesets are "one" and "two".
    Json level() {
        size_ = {1 + below(20), 1 + below(4)};
        Json level = {{"name", text()},
                      {"width", size_.first},
                      {"height", size_.second},
                      {"tilesets", {"one", "two"}},
                      {"layers", Json::array()}};
        sometimes(level, {{"tile_size", 1 + below(64)},
                          {"tile_height", 1 + below(64)},
                          {"floor_color", "#A01020"},
                          {"line_color", "#00ff00"},
                          {"tags", {"vault"}},
                          {"weight", 2.5},
                          {"notes", text()},
                          {"triggers", {{{"on", "gain"}, {"action", "give_gold:5"}}}},
                          {"render_order", "left_up"},
                          {"origin", {{"x", below(40) - 20}, {"y", below(40) - 20}}},
                          {"properties", properties()}});
        for (int left = below(6); left > 0; --left) {
            level["layers"].push_back(layer());
        }
        return level;
    }

    Json tileset() {
        Json tileset = {{"name", text()}};
        const bool hasSheet = below(3) != 0;
        sometimes(tileset, {{"tile_width", 20 + below(31)},
                            {"margin", below(3)},
                            {"spacing", below(3)},
                            {"offset_x", below(9) - 4},
                            {"anchor", oneOf({"top_left", "center", "bottom", "bottom_left"})},
                            {"transparent_color", "#FF00ff"},
                            {"notes", text()},
                            {"properties", properties()}});
        if (hasSheet) {
            tileset["image"] = image;
        }
        for (int index = 0; index < 4; ++index) {
            Json tile = {{"index", index}, {"name", text()}};
            sometimes(tile, {{"solid", below(2) == 0},
                             {"terrain", oneOf({"Sand", "Mud & more"})},
                             {"joins", oneOf({"n e", "s  n", ""})},
                             {"properties", properties()}});
            if (below(8) == 0) {
                tile["color"] = "#336699";
            } else if (!hasSheet || below(12) == 0) {
                tile["image"] = image;
                sometimes(tile, {{"region", {{"x", 10}, {"width", 30}, {"height", 20}}}});
            }
            tileset["tiles"].push_back(std::move(tile));
        }
        return tileset;
    }

private:
    static constexpr auto image = "assets/tilesets/ruins.png";

    int below(int end) { return static_cast<int>(random_() % end); }
    Json oneOf(const std::vector<Json>& values) { return values[random_() % values.size()]; }

    /// Sets about half of the fields.
    void sometimes(Json& object, const Json& fields) {
        for (const auto& field : fields.items()) {
            if (below(2) == 0) {
                object[field.key()] = field.value();
            }
        }
    }

    Json text() {
        return oneOf({"Plain", "007", " padded ", "two\nlines", "cr\r\nlf", "\n", "bell\a",
                      "<a href=\"x\">&amp;", "Größe 🗝", "true", "[1]", "Collision", "Walls",
                      "a\tb", "back\\slash"});
    }

    Json number() { return oneOf({0, 7, 50, 12.5, 1.0 / 3, 1234.56789, 1234567, 1e-7}); }

    Json value(int depth) {
        switch (below(depth < 2 ? 6 : 4)) {
        case 0:
            return text();
        case 1:
            return number();
        case 2:
            return oneOf({true, false, nullptr, "", -3, 5'000'000'000, 0.1 + 0.2, 1e300});
        case 3:
            return oneOf({Json::array(), Json::object(), "tiled_1"});
        case 4:
            return Json::array({value(depth + 1), value(depth + 1)});
        default:
            return {{"inner", value(depth + 1)}, {"type", value(depth + 1)}};
        }
    }

    Json properties() {
        Json all = Json::object();
        for (int left = below(4); left > 0; --left) {
            const std::string name = oneOf({"gold", "Gold", "solid", "collides", "kind", "a/b~c",
                                            "", "playbench_id", "health", "with space", "é"});
            all[name] = value(0);
        }
        return all;
    }

    std::string tile() { return oneOf({"0", "1", "3h", "1:0", "1:2vd", "1:3"}); }

    Json rows(bool areWalls) {
        Json rows = Json::array();
        const bool isRagged = below(3) == 0;
        for (int y = isRagged ? below(size_.second + 2) : size_.second; y > 0; --y) {
            std::string row;
            for (int x = isRagged ? below(size_.first + 2) : size_.first; x > 0; --x) {
                row += row.empty() || areWalls ? "" : " ";
                row += below(2) == 0 ? "." : areWalls ? "#" : tile();
            }
            rows.push_back(row);
        }
        return rows;
    }

    Json id() {
        return below(2) == 0 ? "tiled_" + std::to_string(++ids_) : "own_" + std::to_string(++ids_);
    }

    Json layer() {
        const std::string kind = oneOf({"tiles", "collision", "entities", "entities", "image"});
        Json layer = {{"kind", kind}};
        sometimes(layer, {{"id", id()},
                          {"name", text()},
                          {"group", oneOf({"A", "A/B", "/odd//", "Collision"})},
                          {"visible", below(2) == 0},
                          {"locked", below(2) == 0},
                          {"opacity", oneOf({0, 0.5, 1.0 / 3, 1})},
                          {"properties", properties()},
                          {kind == "collision" ? "color" : "tint", "#aa3311"}});
        if (kind == "tiles" || kind == "image") {
            sometimes(layer, {{"offset_x", number()}, {"offset_y", -4}});
            sometimes(layer, kind == "tiles" ? Json{{"solid", true}} : Json{{"image", image}});
        }
        if (kind == "entities") {
            sometimes(layer, {{"draw_order", oneOf({"listed", "top_down"})}});
            layer["entities"] = Json::array();
            for (int left = below(6); left > 0; --left) {
                layer["entities"].push_back(entity());
            }
        } else if (kind != "image") {
            layer["rows"] = rows(kind == "collision");
        }
        return layer;
    }

    Json role() {
        return oneOf(
            {{{"kind", "marker"}},
             {{"kind", "marker"}, {"category", text()}},
             {{"kind", "marker"}, {"category", oneOf({"wall", "Chest", "player", "enemy"})}},
             {{"kind", "chest"}},
             {{"kind", "chest"}, {"gold", 90}},
             {{"kind", "wall"}},
             {{"kind", "wall"}, {"health", 12.5}, {"color", "#102030"}},
             {{"kind", "enemy"}, {"enemy", oneOf({"tank", "missing"})}},
             {{"kind", "exit"}, {"spawn", text()}, {"condition", "wave > 2"}},
             {{"kind", "trigger_area"}, {"action", "give_gold:5"}, {"once", false}}});
    }

    Json entity() {
        Json entity = Json::object();
        sometimes(entity, {{"id", id()},
                           {"name", text()},
                           {"role", role()},
                           {"x", number()},
                           {"y", number()},
                           {"width", number()},
                           {"height", number()},
                           {"rotation", oneOf({0, 90, -33.3333333})},
                           {"outline", oneOf({"rectangle", "ellipse", "polygon", "line"})},
                           {"points", {{{"x", number()}}, {{"x", 5}, {"y", number()}}}},
                           {"tile", tile()},
                           {"visible", below(2) == 0},
                           {"opacity", 0.25},
                           {"solid", below(2) == 0},
                           {"properties", properties()}});
        return entity;
    }

    std::mt19937 random_;
    std::pair<int, int> size_;
    int ids_ = 0;
};

} // namespace playbench::tests
