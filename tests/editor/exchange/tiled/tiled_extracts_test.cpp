#include "editor/exchange/maps/reimport/map_job.h"
#include "editor/exchange/maps/tiled/writing/tiled_export.h"
#include "tests/editor/exchange/map_studio.h"
#include "tests/editor/exchange/tiled/tiled_studio.h"

namespace playbench::tests {

namespace {

/// Extracted maps that come back while work has gone on elsewhere.
class TiledExtractsTest : public QObject {
    Q_OBJECT

    /// A rat and a bat without ids, in a level that was drawn in Playbench.
    static void draw(const MapStudio& studio) {
        studio.write("game/enemies/bat.json", R"({"name": "Bat", "max_health": 10})");
        studio.write("game/tilesets/flat.json", R"({"name": "Flat"})");
        studio.write(
            "game/levels/cave.json",
            quotedJson("{'name': 'Cave', 'width': 4, 'height': 1, 'tile_size': 16, "
                       "'tilesets': ['flat'], 'layers': [{'kind': 'collision', 'rows': ['#...']}, "
                       "{'kind': 'entities', 'entities': ["
                       "{'x': 16, 'role': {'kind': 'enemy', 'enemy': 'rat'}}, "
                       "{'x': 48, 'role': {'kind': 'enemy', 'enemy': 'bat'}}]}]}")
                .dump());
    }

    static Json extract(const MapStudio& studio, const std::string& file = "cave.tmj") {
        must(editor::extractTiledMap(studio.project(), studio.path("game"), {"levels", "cave"},
                                     studio.path(file)));
        return Json::parse(studio.read(file));
    }

    static Json& objectsOf(Json& map) { return map["layers"][1]["objects"]; }

    static Json withObject(Json map, const char* type, int x) {
        objectsOf(map).push_back({{"id", map["nextobjectid"]}, {"type", type}, {"x", x}});
        return map;
    }

    static Json withWall(Json map, int x) {
        map["layers"][0]["data"][x] = map["layers"][0]["data"][0];
        return map;
    }

    /// The walls, and each entity with its x.
    static std::string contentOf(const MapStudio& studio, const std::string& id = "cave") {
        const Json layers = studio.at("levels/" + id + "/layers");
        std::string text = layers[0]["rows"][0];
        for (const Json& entity : layers[1]["entities"]) {
            const Json& role = entity["role"];
            text.append(" ").append(textOf(role, role.contains("enemy") ? "enemy" : "kind"));
            text.append(entity["x"].dump()).append(role.contains("detection_range") ? "!" : "");
        }
        return text;
    }

private Q_SLOTS:
    void twoPeoplesCopiesBothArrive() {
        for (const bool isOneExtract : {true, false}) {
            const MapStudio studio;
            draw(studio);
            Json ann = extract(studio, "ann/cave.tmj");
            Json bob = isOneExtract ? ann : extract(studio, "bob/cave.tmj");
            ann = withWall(withObject(ann, "chest", 1), 1);
            ann["tilesets"][0]["tiles"] = quotedJson(
                "[{'id': 0, 'properties': [{'name': 'solid', 'type': 'bool', 'value': true}]}]");
            bob = withObject(bob, "pickup", 2);
            objectsOf(bob)[0]["x"] = 40;
            studio.take("ann/cave.tmj", ann.dump());
            QCOMPARE(studio.take("bob/cave.tmj", bob.dump()).conflicts, 0);
            QCOMPARE(contentOf(studio), "##.. rat40 bat48 pickup2 chest1");
            QCOMPARE(studio.at("tilesets/flat/tiles/0/solid"), Json(true));
            objectsOf(ann)[2]["x"] = 5;
            objectsOf(bob)[2]["x"] = 6;
            QCOMPARE(studio.take("ann/cave.tmj", ann.dump()).conflicts, 0);
            QCOMPARE(studio.take("bob/cave.tmj", bob.dump()).conflicts, 0);
            QCOMPARE(contentOf(studio), "##.. rat40 bat48 pickup6 chest5");
            QVERIFY(studio.take("ann/cave.tmj").changes.patches.empty());
        }
    }

    void anIdThatOnlyAnExtractStillOutHasIsNotGivenAgain() {
        const MapStudio studio;
        draw(studio);
        const Json start = extract(studio, "ann/cave.tmj");
        studio.take("ann/cave.tmj", withObject(start, "chest", 1).dump());
        Json bob = extract(studio, "bob/cave.tmj");
        studio.take("ann/cave.tmj", withWall(start, 1).dump());
        const Json cal = withObject(extract(studio, "cal/cave.tmj"), "pickup", 2);
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("cal/cave.tmj", cal.dump())),
                           "'tiled_3' is added as 'tiled_3_2'");
        objectsOf(bob)[2]["x"] = 9;
        QCOMPARE(studio.take("bob/cave.tmj", bob.dump()).conflicts, 1);
        QCOMPARE(contentOf(studio), "##.. rat16 bat48 pickup2");

        Json without = withWall(cal, 2);
        objectsOf(without).erase(2);
        studio.take("cal/cave.tmj", without.dump());
        studio.take("cal/cave.tmj", withWall(cal, 2).dump());
        QCOMPARE(studio.at("levels/cave/layers/1/entities/2/id"), Json("tiled_3_2"));
        QVERIFY(studio.take("cal/cave.tmj").changes.patches.empty());
    }

    void anExtractThatIsSavedElsewhereGoesOn() {
        const MapStudio studio;
        draw(studio);
        const Json map = withObject(extract(studio), "chest", 1);
        studio.take("cave.tmj", map.dump());
        studio.change("levels/cave", [](Json& level) { level["layers"][1]["entities"].erase(2); });
        studio.take("new/cave.tmj", withWall(map, 3).dump());
        QCOMPARE(contentOf(studio), "#..# rat16 bat48");
    }

    void anExtractThatIsMovedKeepsItsBaseline() {
        for (const std::string file : {"moved/cave.tmj", "renamed.tmj", "cave.json"}) {
            const MapStudio studio;
            draw(studio);
            const Json start = extract(studio);
            Json first = withWall(withObject(start, "chest", 1), 1);
            first["tilesets"][0]["tiles"] = quotedJson(
                "[{'id': 0, 'properties': [{'name': 'solid', 'type': 'bool', 'value': true}]}]");
            studio.take("cave.tmj", first.dump());
            if (file != "cave.json") {
                std::filesystem::remove(studio.path("cave.tmj"));
            }
            const std::string before = studio.read("game/levels/cave.json");
            const editor::MapPlan plan = studio.take(file, withObject(start, "chest", 30).dump());
            QCOMPARE(studio.ids("levels") + " " + contentOf(studio),
                     "cave #... rat16 bat48 chest30");
            QVERIFY(studio.at("tilesets/flat/tiles/0/solid") != Json(true));
            PLAYBENCH_CONTAINS(messagesOfMap(plan), "a new version of '../cave.tmj'");
            QCOMPARE(studio.read("game/" + editor::backupPathOf("cave.json", before)), before);
            // The path that it left no longer stands for anything.
            studio.take("bob/cave.tmj", withWall(start, 3).dump());
            QCOMPARE(contentOf(studio), "#..# rat16 bat48 chest30");
        }
    }

    void aCopyGoesOnFromTheExtractThatItIsMostLike() {
        const MapStudio studio;
        draw(studio);
        const Json start = extract(studio);
        studio.take("ann/cave.tmj", withObject(start, "chest", 1).dump());
        studio.take("bob/cave.tmj", withWall(start, 3).dump());
        std::filesystem::remove(studio.path("bob/cave.tmj"));
        studio.take("new/cave.tmj", studio.read("ann/cave.tmj"));
        studio.take("new/cave.tmj", withObject(start, "chest", 30).dump());
        QCOMPARE(contentOf(studio), "#..# rat16 bat48 chest30");
    }

    void anExtractUnderAnotherNameSaysHowToUpdateItsLevel() {
        const MapStudio studio;
        draw(studio);
        const Json map = withWall(extract(studio, "cave_bob.tmj"), 1);
        studio.rename("levels/cave", "grotto");
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("cave_bob.tmj", map.dump())),
                           "--type levels/grotto");
        QCOMPARE(studio.ids("levels"), "cave_bob grotto");
        QCOMPARE(messagesOfMap(studio.take("cave_bob.tmj")), "");
        studio.take("cave_bob.tmj", "", false, "grotto");
        QCOMPARE(contentOf(studio, "grotto"), "##.. rat16 bat48");
    }

    void aMapThatUndoesAllItsChangesLeavesACopyOfTheLevel() {
        const MapStudio studio;
        draw(studio);
        const Json map = extract(studio);
        studio.take("cave.tmj", withWall(map, 1).dump());
        const std::string before = studio.read("game/levels/cave.json");
        const editor::MapPlan plan = studio.take("cave.tmj", withWall(map, 2).dump());
        QCOMPARE(contentOf(studio), "#.#. rat16 bat48");
        PLAYBENCH_CONTAINS(messagesOfMap(plan), plan.images.at(0).file);
        QCOMPARE(studio.read("game/" + plan.images.at(0).file), before);
    }

    void anEditNeverGoesToAnotherEntityWithoutAnId() {
        for (const char* second : {"bat", "rat"}) {
            const MapStudio studio;
            draw(studio);
            studio.change("levels/cave", [&](Json& level) {
                level["layers"][1]["entities"][1]["role"]["enemy"] = second;
            });
            Json map = extract(studio);
            studio.change("levels/cave", [](Json& level) {
                level["layers"][1]["entities"][0]["role"]["detection_range"] = 5;
            });
            objectsOf(map).erase(0);
            objectsOf(map)[0]["x"] = 40;
            QCOMPARE(studio.take("cave.tmj", map.dump()).conflicts, 1);
            QCOMPARE(contentOf(studio), std::string("#... rat16! ") + second + "40");
            QCOMPARE(studio.read("game/levels/cave.json").find("$number"), std::string::npos);
        }
    }

    void norDoesOneThatWasMadeInTiled() {
        const MapStudio studio;
        draw(studio);
        Json map = extract(studio);
        studio.change("levels/cave", [](Json& level) {
            level["layers"][1]["entities"].erase(0);
            level["layers"][1]["entities"][0]["x"] = 40;
        });
        objectsOf(map)[0]["properties"].push_back({{"name", "detection_range"}, {"value", 5}});
        QCOMPARE(studio.take("cave.tmj", map.dump()).conflicts, 1);
        QCOMPARE(contentOf(studio), "#... bat40");
    }

    void recordsThatWereRenamedSinceAreFound() {
        const MapStudio studio;
        draw(studio);
        studio.write("game/levels/a_twin.json", studio.read("game/levels/cave.json"));
        Json map = extract(studio);
        studio.rename("levels/cave", "grotto");
        studio.rename("enemies/rat", "vermin");
        objectsOf(map)[0]["x"] = 40;
        studio.take("cave.tmj", map.dump());
        QCOMPARE(studio.ids("levels"), "a_twin grotto");
        QCOMPARE(contentOf(studio, "grotto"), "#... vermin40 bat48");
    }

    void aMapWithWhatTheProjectLacksIsKeptWhenItIsReplaced() {
        const Sandbox sandbox;
        const auto run = [&](const std::string& file) {
            const auto result = runProgram(
                sandbox, "playbench", {"extract", "project", "levels/ruins", "-o", file.c_str()});
            return result.status == 0 ? result.output + result.errors : "";
        };
        const std::string quiet = run("ruins.tmj");
        QCOMPARE(run("ruins.tmj"), quiet);
        Json map = Json::parse(sandbox.read("ruins.tmj"));
        map["layers"][0]["name"] = "Not imported yet";
        for (const auto& [file, bytes] : std::map<std::string, std::string>{
                 {"ruins.tmj", map.dump()}, {"ruins.json", map.dump()}, {"ruins.tmx", "<map"}}) {
            sandbox.write(file, bytes);
            const std::string copy = editor::backupPathOf(file, bytes);
            PLAYBENCH_CONTAINS(run(file), copy);
            QCOMPARE(sandbox.read("project/" + copy), bytes);
            QVERIFY(sandbox.read(file) != bytes);
        }
        sandbox.write("ruins.tmj", map.dump());
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "project", "ruins.tmj"}).status, 0);
        QCOMPARE(run("ruins.tmj"), quiet);
    }
};

const Suite<TiledExtractsTest> tiledExtractsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "tiled_extracts_test.moc"
