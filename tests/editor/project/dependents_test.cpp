#include "editor/project/editing/retyping.h"
#include "editor/project/refactor/rename.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

using editor::RecordKey;

Project projectOfFiles(const std::map<std::string, const char*>& files) {
    Project project;
    for (const auto& [name, text] : files) {
        project = withFile(project, name, text);
    }
    return project;
}

Project talkWithJumps() {
    return projectOfFiles({
        {"dialogues/odo", R"({"lines": [
            {"id": "ask", "text": "A", "choices": [{"text": "x", "next": "go"}, {"text": "y", "next": "ask"}]},
            {"id": "go", "text": "B", "next": 2}, {"text": "C", "next": "ask"}]})"},
        {"dialogues/twin", R"({"extends": "odo"})"},
        {"languages/fr", R"({"name": "Fr", "strings": [
            {"key": "dialogues/odo/lines/ask/text", "text": "a"},
            {"key": "dialogues/odo/lines/ask/choices/0/text", "text": "ix"},
            {"key": "dialogues/odo/lines/ask/choices/1/text", "text": "igrec"},
            {"key": "dialogues/twin/lines/ask/text", "text": "aa"}]})"},
    });
}

Project questWithScripts() {
    return projectOfFiles({
        {"quests/hunt", R"({"title": "Hunt", "objectives": [{"id": "hunt"}, {}, {}]})"},
        {"quests/again", R"({"extends": "hunt"})"},
        {"quests/other", R"({"title": "Other", "objectives": [{"id": "hunt"}]})"},
        {"items/horn", R"({"name": "Horn", "action":
            "progress:hunt.hunt; progress:other.hunt; progress:again.hunt; progress:hunt.1; progress:hunt.2"})"},
    });
}

Project linkedLevels() {
    return projectOfFiles({
        {"levels/cave", R"({"name": "Cave", "tilesets": ["rock", "ice", "lava"], "layers": [
            {"kind": "tiles", "rows": ["1 1:2h .", ""]},
            {"kind": "entities", "entities": [
                {"name": "west", "role": {"kind": "spawn_point"}, "x": 75, "y": 125, "tile": "1:3"},
                {"role": {"kind": "exit", "level": "cave", "spawn": "west"}, "x": 100, "width": 50,
                 "points": [{"x": 25, "y": 50}]}]}]})"},
        {"levels/night", R"({"extends": "cave"})"},
        {"levels/town", R"({"name": "Town", "layers": [{"kind": "entities", "entities": [
            {"role": {"kind": "exit", "level": "night", "spawn": "west"}},
            {"role": {"kind": "exit", "level": "town", "spawn": "west"}}]}]})"},
    });
}

std::vector<std::string> translatedKeys(const Project& project) {
    std::vector<std::string> keys;
    for (const Json& entry : valueIn(project, "languages/fr/strings")) {
        keys.push_back(textOf(entry, "key") + "=" + textOf(entry, "text"));
    }
    return keys;
}

/// The project after each of these values has been typed over the one before.
Project typedInto(Project project, const editor::Location& field, const std::vector<Json>& values) {
    editor::Retyping typing;
    for (const Json& value : values) {
        project = after(project, typing.next(project, [&](const Project& start) {
            return setOrRemove(start, {field},
                               value.is_null() ? std::nullopt : std::optional(value));
        }));
    }
    return project;
}

class DependentsTest : public QObject {
    Q_OBJECT

    const RecordKey odo_ = {"dialogues", "odo"};
    const RecordKey hunt_ = {"quests", "hunt"};
    const RecordKey cave_ = {"levels", "cave"};

private Q_SLOTS:
    void jumpsAndTranslationsFollowARenamedLine() {
        const Project project = with(talkWithJumps(), "dialogues/odo/lines/0/id", R"("menu")");
        QCOMPARE(valueIn(project, "dialogues/odo/lines/0/choices/1/next"), Json("menu"));
        QCOMPARE(valueIn(project, "dialogues/odo/lines/2/next"), Json("menu"));
        QCOMPARE(valueIn(project, "dialogues/odo/lines/0/choices/0/next"), Json("go"));
        QCOMPARE(translatedKeys(project)[1], "dialogues/odo/lines/menu/choices/0/text=ix");
        QCOMPARE(translatedKeys(project)[3], "dialogues/twin/lines/menu/text=aa");
    }

    void aLineThatLosesItsIdIsNamedByItsPosition() {
        const Project start = talkWithJumps();
        const Project project = after(start, removeField(start, odo_, "/lines/0/id"));
        QCOMPARE(valueIn(project, "dialogues/odo/lines/2/next"), Json(0));
        QCOMPARE(translatedKeys(project)[0], "dialogues/odo/lines/0/text=a");
    }

    void typingThroughAnotherLinesIdTakesNoneOfItsJumps() {
        const Project project = typedInto(talkWithJumps(), {odo_, "/lines/0/id"},
                                          {"a", Json(), "g", "go", "gon", "gone"});
        QCOMPARE(valueIn(project, "dialogues/odo/lines/0/choices/0/next"), Json("go"));
        QCOMPARE(valueIn(project, "dialogues/odo/lines/2/next"), Json("gone"));
        QCOMPARE(translatedKeys(project)[0], "dialogues/odo/lines/gone/text=a");
    }

    void anIdThatIsTakenOrReservedMovesNoJump() {
        for (const char* id : {R"("go")", R"("end")"}) {
            const Project project = with(talkWithJumps(), "dialogues/odo/lines/0/id", id);
            QCOMPARE(valueIn(project, "dialogues/odo/lines/2/next"), Json("ask"));
        }
    }

    void whatGoesByPositionFollowsItsEntry() {
        const Project start = talkWithJumps();
        const Project inserted =
            after(start, insertEntry(start, odo_, "/lines", 0, {{"text", "Hi"}}));
        QCOMPARE(valueIn(inserted, "dialogues/odo/lines/2/next"), Json(3));
        const Project moved = after(start, moveEntry(start, odo_, "/lines/0/choices/0", 1));
        QCOMPARE(translatedKeys(moved)[1], "dialogues/odo/lines/ask/choices/1/text=ix");
        const Project deleted = after(start, removeField(start, odo_, "/lines/0/choices/0"));
        QCOMPARE(translatedKeys(deleted)[1], "dialogues/odo/lines/ask/choices/0/text=igrec");
        QCOMPARE(translatedKeys(deleted).size(), 3U);
    }

    void scriptsFollowARenamedObjective() {
        QCOMPARE(valueIn(with(questWithScripts(), "quests/hunt/objectives/0/id", R"("rats")"),
                         "items/horn/action"),
                 Json("progress:hunt.rats; progress:other.hunt; progress:again.rats; "
                      "progress:hunt.1; progress:hunt.2"));
        PLAYBENCH_CONTAINS(
            valueIn(with(questWithScripts(), "quests/hunt/objectives/1/id", R"("bats")"),
                    "items/horn/action")
                .dump(),
            "progress:hunt.bats; progress:hunt.2");
    }

    void aScriptForADeletedObjectiveDoesNotAdvanceAnother() {
        const Project start = questWithScripts();
        const Project project = after(start, removeField(start, hunt_, "/objectives/1"));
        PLAYBENCH_CONTAINS(valueIn(project, "items/horn/action").dump(),
                           "progress:hunt.deleted_1; progress:hunt.1");
        PLAYBENCH_CONTAINS(problemsOf(project), "has no objective 'deleted_1'");
    }

    void aScenariosCheatsFollowRecordsAndObjectives() {
        const Project start =
            with(withFile(questWithScripts(), "scenarios/run", R"({"name": "Run", "input": [
                "1 cheat 0 act 0 set_flag:hunt; progress:hunt.hunt", "2 cheat 0 set_quest 1 hunt"]})"),
                 "quests/hunt/objectives/0/id", R"("rats")");
        const Project project =
            after(start, renameRecord(editor::ResolvedProject(start), hunt_, "chase"));
        QCOMPARE(valueIn(project, "scenarios/run/input/0"),
                 Json("1 cheat 0 act 0 set_flag:hunt; progress:chase.rats"));
        QCOMPARE(valueIn(project, "scenarios/run/input/1"), Json("2 cheat 0 set_quest 1 chase"));
    }

    void referencesUnderComposedSchemasFollowARename() {
        const Project start =
            projectOfFiles({{"schemas/perks.schema", R"({"type": "object", "properties": {
                "foe": {"anyOf": [{"type": "null"}, {"type": "string", "x-ref": "enemies"}]},
                "rule": {"oneOf": [{"type": "number"}, {"type": "object", "allOf": [
                    {"properties": {"then": {"type": "string", "x-script": "action"}}}]}]}}})"},
                            {"perks/a", R"({"foe": "rat", "rule": {"then": "spawn:rat"}})"},
                            {"enemies/rat", R"({"name": "Rat"})"}});
        const Project project =
            after(start, renameRecord(editor::ResolvedProject(start), {"enemies", "rat"}, "mole"));
        QCOMPARE(valueIn(project, "perks/a/foe"), Json("mole"));
        QCOMPARE(valueIn(project, "perks/a/rule/then"), Json("spawn:mole"));
        PLAYBENCH_CONTAINS(problemsOf(with(project, "perks/a/foe", R"("rat")")),
                           "There is no enemy 'rat'");
    }

    void exitsFollowARenamedSpawnPoint() {
        const Project project =
            with(linkedLevels(), "levels/cave/layers/1/entities/0/name", R"("gate")");
        QCOMPARE(valueIn(project, "levels/cave/layers/1/entities/1/role/spawn"), Json("gate"));
        QCOMPARE(valueIn(project, "levels/town/layers/0/entities/0/role/spawn"), Json("gate"));
        QCOMPARE(valueIn(project, "levels/town/layers/0/entities/1/role/spawn"), Json("west"));
    }

    void anHeirsFactorStaysWithItsWave() {
        const Project start = projectOfFiles(
            {{"wave_tables/main", R"({"waves": [{"group_size": 1}, {"group_size": 2}]})"},
             {"wave_tables/hard",
              R"({"extends": "main", "multiply": {"waves.1.group_size": 3}})"}});
        const Project project =
            after(start, moveEntry(start, {"wave_tables", "main"}, "/waves/1", 0));
        QCOMPARE(valueIn(project, "wave_tables/hard/multiply"), Json({{"waves.0.group_size", 3}}));
    }

    void tilesKeepTheirTilesetWhenTheListChanges() {
        const Project start = linkedLevels();
        const Project moved = after(start, moveEntry(start, cave_, "/tilesets/1", 0));
        QCOMPARE(valueIn(moved, "levels/cave/layers/0/rows"), Json({"1:1 2h .", ""}));
        QCOMPARE(valueIn(moved, "levels/cave/layers/1/entities/0/tile"), Json("3"));
        QCOMPARE(valueIn(moved, "levels/night/layers"), Json());
        QVERIFY(removeField(start, cave_, "/tilesets/2"));
        PLAYBENCH_CONTAINS(failureOf(removeField(start, cave_, "/tilesets/1")),
                           "still has 2 tiles");
    }

    void entitiesStayOnTheirTilesWhenTheGridChanges() {
        const Project project = typedInto(linkedLevels(), {cave_, "/tile_size"}, {3, 0, 32});
        QCOMPARE(valueIn(project, "levels/cave/layers/1/entities/0/x"), Json(48));
        QCOMPARE(valueIn(project, "levels/cave/layers/1/entities/0/y"), Json(80));
        QCOMPARE(valueIn(project, "levels/cave/layers/1/entities/1/width"), Json(32));
        QCOMPARE(valueIn(project, "levels/cave/layers/1/entities/1/points/0"),
                 Json({{"x", 16}, {"y", 32}}));
        QCOMPARE(valueIn(project, "levels/night/layers"), Json());
        const Project flat = with(project, "levels/cave/tile_height", "16");
        QCOMPARE(valueIn(flat, "levels/cave/layers/1/entities/0/x"), Json(48));
        QCOMPARE(valueIn(flat, "levels/cave/layers/1/entities/0/y"), Json(40));
    }

    void aNewLevelHasTheGridOfTheProjectsTiles() {
        const auto gridIn = [](const Project& project, const std::string& type) {
            return valueIn(after(project, createRecord(project, {type, "fresh"})),
                           type + "/fresh/tile_size");
        };
        QCOMPARE(gridIn(rpg(), "levels"), Json(32));
        QCOMPARE(gridIn(rpg(), "generators"), Json(32));
        QCOMPARE(gridIn(sample("siege"), "levels"), Json(20));
        QCOMPARE(gridIn(survivors(), "levels"), Json());
        QCOMPARE(
            gridIn(projectOfFiles(
                       {{"tilesets/a",
                         R"({"image": "assets/a.png", "tile_width": 16, "tile_height": 16})"}}),
                   "levels"),
            Json(16));
    }
};

const Suite<DependentsTest> dependentsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "dependents_test.moc"
