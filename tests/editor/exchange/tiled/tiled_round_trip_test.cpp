#include "editor/exchange/maps/tiled/writing/map_baseline.h"
#include "editor/exchange/maps/tiled/writing/tiled_export.h"
#include "tests/editor/exchange/tiled/random_level.h"
#include "tests/editor/exchange/tiled/tiled_studio.h"

#include <QStandardPaths>

namespace playbench::tests {

namespace {

class TiledRoundTripTest : public QObject {
    Q_OBJECT

    static bool hasTiled() { return !QStandardPaths::findExecutable("tiled").isEmpty(); }

    static Json contentIn(const Project& project, const editor::RecordKey& key) {
        const editor::RecordPtr record = project.find(key);
        Json value = record ? standingAlone(project, record) : Json::object();
        value.erase(editor::importField);
        return value;
    }

    static Project imported(const Project& project, const Sandbox& sandbox, const std::string& file,
                            const std::string& id) {
        return project.with(must(editor::planMapImport(project, sandbox.path(file), id, {},
                                                       {.folder = sandbox.path()}))
                                .changes.patches);
    }

    /// What differs after importing the file: over the level, and where the level and its
    /// tilesets are missing.
    static std::string lossesOf(const Project& project, const Sandbox& sandbox,
                                const std::string& id, const std::string& file) {
        std::vector<editor::RecordKey> keys = {{"levels", id}};
        Project bare = withFile(project, "levels/" + id, nullptr);
        for (const std::string& tileset : levelIn(project, id).tilesets) {
            keys.push_back({"tilesets", tileset});
            bare = withFile(bare, keys.back().name(), nullptr);
        }
        for (const Project& start : {project, bare}) {
            const Project after = imported(start, sandbox, file, id);
            for (const editor::RecordKey& key : keys) {
                const Json original = contentIn(project, key);
                if (const Json lost = Json::diff(contentIn(after, key), original); !lost.empty()) {
                    return file + ": " + key.name() + " needs " + lost.dump();
                }
            }
        }
        return "";
    }

    /// Extracts it in one form, and has Tiled save that in each of `savedAs`.
    static std::string lossesOfTrips(const Project& project, const Sandbox& sandbox,
                                     const std::string& id, const std::string& form,
                                     const QStringList& savedAs = {}) {
        const std::string file = "out/" + id + "." + form;
        must(editor::extractTiledMap(project, sandbox.path(), {"levels", id}, sandbox.path(file)));
        std::string losses = lossesOf(project, sandbox, id, file);
        for (const QString& format : savedAs) {
            const QString saved = "out/saved." + format;
            losses += runTiled(sandbox, "tiled",
                               {"--export-map", format, QString::fromStdString(sandbox.path(file)),
                                QString::fromStdString(sandbox.path(saved.toStdString()))})
                          ? lossesOf(project, sandbox, id, saved.toStdString())
                          : "Tiled cannot open " + file;
        }
        return losses;
    }

    static Project withRandomLevel(unsigned seed) {
        RandomLevels random(seed);
        Project project = withFile(survivors(), "levels/cave", random.level().dump().c_str());
        for (const char* tileset : {"tilesets/one", "tilesets/two"}) {
            project = withFile(project, tileset, random.tileset().dump().c_str());
        }
        return project;
    }

    static std::string lossesOfRandomLevels(int count, const QStringList& savedAs) {
        const Sandbox sandbox;
        const int rounds = std::max(count, qEnvironmentVariableIntValue("PLAYBENCH_MAP_ROUNDS"));
        std::string all;
        for (int seed = 0; seed < rounds; ++seed) {
            const std::string losses = lossesOfTrips(withRandomLevel(seed), sandbox, "cave",
                                                     seed % 2 == 0 ? "tmj" : "tmx", savedAs);
            if (!losses.empty()) {
                qWarning("Seed %d: %s", seed, losses.c_str());
            }
            all += losses;
        }
        return all;
    }

    /// The level that its extracted map gives as a new one, after `edit` has changed the map.
    static Json editedInTiled(const std::string& level, const std::function<void(Json&)>& edit) {
        const Sandbox sandbox;
        const Project project =
            withFile(survivors(), "levels/cave", quotedJson(level).dump().c_str());
        must(editor::extractTiledMap(project, sandbox.path(), {"levels", "cave"},
                                     sandbox.path("cave.tmj")));
        Json map = Json::parse(sandbox.read("cave.tmj"));
        edit(map);
        sandbox.write("cave.tmj", map.dump());
        return contentIn(imported(survivors(), sandbox, "cave.tmj", "cave"), {"levels", "cave"});
    }

    static Json& propertyOf(Json& part, const std::string& name) {
        return (
            *std::ranges::find_if(part["properties"].get_ref<Json::array_t&>(),
                                  [&](const Json& one) { return one["name"] == name; }))["value"];
    }

private Q_SLOTS:
    void randomLevelsComeBackWhole() { QCOMPARE(lossesOfRandomLevels(60, {}), ""); }

    void randomLevelsComeBackWholeAfterTiledHasSavedThem() {
        if (!hasTiled()) {
            QSKIP("Tiled is not installed.");
        }
        QCOMPARE(lossesOfRandomLevels(16, {"tmx", "json"}), "");
    }

    void everySampleLevelComesBackWhole() {
        for (const char* id : {"survivors", "rpg", "siege", "arena", "roguelike", "crossover"}) {
            const Sandbox sandbox(id);
            const Project& project = sample(id);
            QVERIFY(!project.records("levels").empty());
            for (const editor::RecordPtr& level : project.records("levels")) {
                QCOMPARE(lossesOfTrips(project, sandbox, level->key.id, "tmj",
                                       hasTiled() ? QStringList{"tmx"} : QStringList()),
                         "");
            }
        }
    }

    void tiledsOwnTypesGoBackToItAsTheyCame() {
        TiledStudio studio;
        QCOMPARE(
            studio.importObjects(
                "<object id='3'><properties><property name='a' type='color' value='#ff102030'/>"
                "<property name='b' type='object' value='3'/><property name='c' type='list'>"
                "<item type='float' value='2'/></property><property name='d' type='class' "
                "propertytype='Door'><properties><property name='to' type='object' value='3'/>"
                "</properties></property></properties></object>"),
            "");
        const auto extract = [&](const char* name) {
            must(editor::extractTiledMap(studio.project, studio.sandbox.path(), {"levels", "cave"},
                                         studio.sandbox.path(name)));
            return studio.sandbox.read(name);
        };
        const Json map = Json::parse(extract("back.tmj"));
        Json written = map["layers"][0]["objects"][0]["properties"];
        written.erase(written.size() - 1);
        QCOMPARE(written,
                 quotedJson("[{'name': 'a', 'type': 'color', 'value': '#ff102030'}, {'name': 'b', "
                            "'type': 'object', 'value': 3}, {'name': 'c', 'type': 'list', 'value': "
                            "[{'type': 'float', 'value': 2}]}, {'name': 'd', 'type': 'class', "
                            "'propertytype': 'Door', 'value': {'to': 3}}]"));
        PLAYBENCH_CONTAINS(extract("back.tmx"), "<item type=\"float\" value=\"2\"/>");
        const Json entity = studio.entity("0");
        for (const char* file : {"back.tmj", "back.tmx"}) {
            QCOMPARE(studio.importFile(file), "");
            QCOMPARE(studio.entity("0"), entity);
        }
    }

    void whatIsChangedInTiledWinsOverWhatWasCarried() {
        const Json level = editedInTiled(
            "{'name': 'Cave', 'layers': [{'kind': 'entities', 'entities': [{'id': 'one', 'x': "
            "0.123456789, 'y': 0.123456789, 'role': {'kind': 'marker', 'category': 'wall'}, "
            "'properties': {'stops': [1, 2]}}]}]}",
            [](Json& map) {
                Json& objects = map["layers"][0]["objects"];
                objects.insert(objects.begin(), Json(objects[0]));
                objects[0].update({{"id", 9}, {"type", "chest"}});
                objects[1]["x"] = 40;
                propertyOf(objects[1], "stops") = "[1, 2, 3]";
            });
        const Json& entities = level["layers"][0]["entities"];
        QCOMPARE(entities[0]["id"], Json("tiled_9"));
        QCOMPARE(entities[0]["role"], quotedJson("{'kind': 'chest'}"));
        QCOMPARE(entities[1],
                 quotedJson("{'id': 'one', 'x': 40, 'y': 0.123456789, 'role': {'kind': 'marker', "
                            "'category': 'wall'}, 'properties': {'stops': [1, 2, 3]}}"));
    }

    void anEntityWithoutAnIdGetsOneWhenTiledRefersToIt() {
        const Json level = editedInTiled(
            "{'name': 'Cave', 'layers': [{'kind': 'entities', 'entities': [{}, {}]}]}",
            [](Json& map) {
                map["properties"].push_back(
                    quotedJson("{'name': 'boss', 'type': 'object', 'value': 2}"));
            });
        QCOMPARE(level["properties"]["boss"], Json("tiled_2"));
        QCOMPARE(level["layers"][0]["entities"], quotedJson("[{}, {'id': 'tiled_2'}]"));
    }

    void anInfiniteMapGrowsOnlyAroundNewTiles() {
        const Json level = editedInTiled(
            "{'name': 'Cave', 'width': 2, 'height': 1, 'origin': {'x': 1, 'y': 0}, 'tilesets': "
            "['ruins'], 'layers': [{'kind': 'tiles', 'rows': ['. 4']}]}",
            [](Json& map) {
                map["layers"][0]["chunks"] = quotedJson("[{'x': -2, 'y': 0, 'width': 8, 'height': "
                                                        "1, 'data': [0, 0, 1, 0, 5, 0, 0, 0]}]");
            });
        QCOMPARE(level["origin"], quotedJson("{'x': 0, 'y': 0}"));
        QCOMPARE(level["layers"][0]["rows"], Json::array({"0 . 4"}));
    }

    void damagedCarriedDataIsNamed() {
        TiledStudio studio;
        PLAYBENCH_CONTAINS(
            studio.importObjects("<object name='door'><properties><property name='playbench_data' "
                                 "value='{cut'/></properties></object>"),
            "'playbench_data' of 'door' is damaged");
    }
};

const Suite<TiledRoundTripTest> tiledRoundTripSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "tiled_round_trip_test.moc"
