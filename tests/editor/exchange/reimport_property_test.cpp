#include "editor/levels/layer_edits.h"
#include "tests/editor/exchange/map_studio.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace playbench::tests {

namespace {

/// A level reduced to what both sides edit, with the rules of importing again written out plainly.
struct ModelLevel {
    static constexpr content::Cell size = {4, 2};

    /// Its x, its gold and which of two layers it is on.
    using Chest = std::array<int, 3>;

    /// -1 is no tile.
    std::vector<int> cells = std::vector(8, -1);
    std::map<int, Chest> chests;
    /// 0 is none.
    std::array<int, 2> properties = {};

    friend bool operator==(const ModelLevel&, const ModelLevel&) = default;

    void edit(QRandomGenerator& random, int& nextId) {
        const auto chest =
            std::next(chests.begin(), random.bounded(static_cast<int>(chests.size()) + 1));
        const int kind = random.bounded(6);
        if (kind < 2) {
            const int cell = random.bounded(8);
            cells[cell] = random.bounded(-1, 4);
        } else if (kind == 2) {
            const int which = random.bounded(2);
            properties[which] = random.bounded(3);
        } else if (chest == chests.end()) {
            chests[nextId] = {100 + nextId, 1, random.bounded(2)};
            ++nextId;
        } else if (kind == 3) {
            chests.erase(chest);
        } else {
            const int field = random.bounded(3);
            chest->second[field] = random.bounded(field == 2 ? 2 : 4);
        }
    }

    /// Sets `isDisputed` if there is a conflict.
    static ModelLevel merged(const ModelLevel& base, const ModelLevel& ours,
                             const ModelLevel& theirs, bool prefersFile, bool& isDisputed) {
        const auto mergeEach = [&](const auto& was, auto own, const auto& fresh) {
            for (std::size_t index = 0; index < own.size(); ++index) {
                const bool isBoth = own[index] != was[index] && fresh[index] != was[index];
                isDisputed = isDisputed || (isBoth && own[index] != fresh[index]);
                own[index] =
                    own[index] == was[index] || (isBoth && prefersFile) ? fresh[index] : own[index];
            }
            return own;
        };
        ModelLevel result = {mergeEach(base.cells, ours.cells, theirs.cells),
                             {},
                             mergeEach(base.properties, ours.properties, theirs.properties)};
        for (const ModelLevel* side : {&ours, &theirs}) {
            for (const auto& [id, chest] : side->chests) {
                if (!base.chests.contains(id)) {
                    result.chests[id] = chest;
                } else if (ours.chests.contains(id) && theirs.chests.contains(id)) {
                    result.chests[id] =
                        mergeEach(base.chests.at(id), ours.chests.at(id), theirs.chests.at(id));
                } else if (chest != base.chests.at(id)) {
                    isDisputed = true;
                    if ((side == &theirs) == prefersFile) {
                        result.chests[id] = chest;
                    }
                }
            }
        }
        return result;
    }

    std::string asLdtk() const {
        std::vector<Json> tiles;
        for (int cell = 0; cell < std::ssize(cells); ++cell) {
            if (cells[cell] >= 0) {
                tiles.push_back(ldtk::tile({cells[cell] % 2 * 16, cells[cell] / 2 * 16},
                                           {cell % size.x * 16, cell / size.x * 16}));
            }
        }
        std::array layers = {ldtk::entities({}), ldtk::layer(3, "More", "Entities",
                                                             {{"entityInstances", Json::array()}})};
        for (const auto& [id, chest] : chests) {
            Json entity = ldtk::entity("Chest", id, {{"gold", chest[1]}});
            entity["px"][0] = chest[0];
            layers[chest[2]]["entityInstances"].push_back(entity);
        }
        Json level = ldtk::level("Cave", 1, {layers[1], layers[0], ldtk::tiles(tiles)});
        level["fieldInstances"] =
            ldtk::entity("", 0, ownProperties()).value("fieldInstances", Json());
        return ldtk::project({level}).dump();
    }

    std::string asTiled() const {
        Json map = Json::parse(R"({"type": "map", "orientation": "orthogonal", "width": 4,
            "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1,
            "name": "Sheet", "image": "sheet.png", "tilewidth": 16, "tileheight": 16}], "layers": [
            {"id": 1, "type": "tilelayer", "name": "Ground", "width": 4, "height": 2},
            {"id": 2, "type": "objectgroup", "name": "Things", "objects": []},
            {"id": 3, "type": "objectgroup", "name": "More", "objects": []}]})");
        const auto property = [](const std::string& name, const Json& value) {
            return Json{{"name", name}, {"type", "int"}, {"value", value}};
        };
        for (const int cell : cells) {
            map["layers"][0]["data"].push_back(cell + 1);
        }
        for (const auto& [id, chest] : chests) {
            map["layers"][chest[2] + 1]["objects"].push_back(
                {{"id", id},
                 {"type", "chest"},
                 {"x", chest[0]},
                 {"y", 0},
                 {"properties", Json::array({property("gold", chest[1])})}});
        }
        const Json own = ownProperties();
        for (const auto& member : own.items()) {
            map["properties"].push_back(property(member.key(), member.value()));
        }
        return map.dump();
    }

    Json ownProperties() const {
        Json own = Json::object();
        for (std::size_t which = 0; which < properties.size(); ++which) {
            if (properties[which] != 0) {
                own[std::to_string(which)] = properties[which];
            }
        }
        return own;
    }

    static int numberOfChest(const Json& entity) {
        return QString::fromStdString(entity["id"]).remove("tiled_").section('-', 0, 0).toInt();
    }

    static ModelLevel of(const Json& level) {
        ModelLevel model;
        for (int cell = 0; cell < std::ssize(model.cells); ++cell) {
            model.cells[cell] =
                must(content::parseRow(level["layers"][0]["rows"][cell / size.x].get<std::string>(),
                                       content::Notation::Tiles))
                    .at(cell % size.x)
                    .index();
        }
        for (const int layer : {0, 1}) {
            for (const Json& entity : level["layers"][layer + 1]["entities"]) {
                const Chest chest = {entity["x"], entity["role"]["gold"], layer};
                // Twice the same would be a duplicate, which no model equals.
                model.chests[model.chests.contains(numberOfChest(entity)) ? -1
                                                                          : numberOfChest(entity)] =
                    chest;
            }
        }
        for (std::size_t which = 0; which < model.properties.size(); ++which) {
            model.properties[which] =
                level.value("properties", Json::object()).value(std::to_string(which), 0);
        }
        return model;
    }

    void writeInto(Json& level) const {
        content::TileRows rows{std::vector(size.y, content::TileRow(size.x))};
        for (int cell = 0; cell < std::ssize(cells); ++cell) {
            rows.rows[cell / size.x][cell % size.x] = content::Tile::of(0, cells[cell]);
        }
        level["layers"][0]["rows"] = editor::rowsJson(rows, size, content::Notation::Tiles);
        std::map<int, Json> present;
        for (const int layer : {1, 2}) {
            for (const Json& entity :
                 std::exchange(level["layers"][layer]["entities"], Json::array())) {
                present[numberOfChest(entity)] = entity;
            }
        }
        for (const auto& [id, chest] : chests) {
            Json entity = present.emplace(id, Json{{"id", std::to_string(id)}}).first->second;
            entity.update({{"x", chest[0]}, {"role", {{"kind", "chest"}, {"gold", chest[1]}}}});
            level["layers"][chest[2] + 1]["entities"].push_back(entity);
        }
        level.emplace("properties", Json::object());
        level["properties"].erase("0");
        level["properties"].erase("1");
        level["properties"].update(ownProperties());
    }
};

class ReimportPropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachSideKeepsWhatOnlyItChanged_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 20; ++seed) {
            QTest::addRow("%s %d", seed % 2 == 0 ? "LDtk" : "Tiled", seed) << seed;
        }
    }

    void eachSideKeepsWhatOnlyItChanged() {
        QFETCH(const int, seed);
        QRandomGenerator random(seed);
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        const std::string name = seed % 2 == 0 ? "cave.ldtk" : "cave.tmj";
        const auto textOfFile = [&](const ModelLevel& model) {
            return seed % 2 == 0 ? model.asLdtk() : model.asTiled();
        };
        const auto stored = [&](const std::string& id) {
            return ModelLevel::of(Json::parse(studio.read("game/levels/" + id + ".json")));
        };
        ModelLevel file;
        file.cells[0] = 0;
        studio.take(name, textOfFile(file));
        std::string id = "cave";
        int nextId = 10;
        for (int round = 0; round < 12; ++round) {
            const ModelLevel base = file;
            ModelLevel ours = stored(id);
            // A file that has not changed would bring back the conflicts of the round before.
            for (int step = 0; step < 4 || file == base; ++step) {
                ours.edit(random, nextId);
                file.edit(random, nextId);
            }
            studio.change("levels/" + id, [&](Json& level) { ours.writeInto(level); });
            if (random.bounded(4) == 0) {
                studio.rename("levels/" + std::exchange(id, "l" + std::to_string(round)),
                              "l" + std::to_string(round));
                studio.rename("tilesets/" + studio.ids("tilesets"), "t" + std::to_string(round));
            }
            const bool prefersFile = random.bounded(2) == 0;
            bool isDisputed = false;
            const ModelLevel expected =
                ModelLevel::merged(base, ours, file, prefersFile, isDisputed);
            const editor::MapPlan plan = studio.take(name, textOfFile(file), prefersFile);
            QCOMPARE(stored(id).asTiled(), expected.asTiled());
            QCOMPARE(plan.conflicts != 0, isDisputed);
            QCOMPARE(studio.ids("levels"), id);
            QCOMPARE(studio.project().records("tilesets").size(), 1);
            QVERIFY(must(studio.plan(name)).changes.patches.empty());
        }
    }
};

const Suite<ReimportPropertyTest> reimportPropertySuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "reimport_property_test.moc"
