#include "editor/checks/analysis.h"
#include "editor/checks/fixes.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// Each diagnostic but `unused`, a line each.
std::string findingsIn(const Project& project) {
    std::string text;
    const editor::Analysis analysis(project);
    for (const editor::Diagnostic& one : analysis.diagnostics()) {
        text += one.code == "unused" ? ""
                                     : std::string(nameOf(one.severity)) + " " + one.code + " " +
                                           one.pointer + ": " + one.message + "\n";
    }
    return text;
}

class ModeChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSamplesHaveNothingToAdvise() {
        for (const char* id : {"siege", "arena", "roguelike"}) {
            QCOMPARE(editor::Analysis(sample(id)).diagnostics().size(), 0);
        }
    }

    void combinationsThatMakeNoSenseAreNamed() {
        for (const auto& [id, field, value, expected] : std::vector<std::array<std::string, 4>>{
                 {"survivors", "defense/lanes", "true", "none of the mode's levels has a lane"},
                 {"survivors", "defense/walls", "true", "has a wall to defend"},
                 {"survivors", "player/has_body", "false", "cannot be lost"},
                 {"survivors", "synergies", "true", "the project has none"},
                 {"survivors", "saving/strict", "true", "nothing ever saves"},
                 {"siege", "waves/endless", "true", "no last wave to clear"},
                 {"siege", "level_ups/choices", "0", "which is 0"},
                 {"arena", "profile/enabled", "false", "keeps no profile"},
                 {"arena", "waves/picks", "1", "which is 0"},
                 {"roguelike", "player/has_body", "false", "cannot walk"},
                 {"roguelike", "loadout/weapons", "[]", "not locked"},
                 {"roguelike", "profile/armory", R"(["vampirism"])", "only equipment"},
                 {"roguelike", "floors", "[]", "error no-place"}}) {
            PLAYBENCH_CONTAINS(findingsIn(with(sample(id), "modes/main/" + field, value)),
                               expected);
        }
        const Project bare =
            after(sample("roguelike"),
                  editor::removeField(sample("roguelike"), {"modes", "main"}, "/wave_table"));
        PLAYBENCH_CONTAINS(findingsIn(bare), "/director/enabled: The director has no effect");
        PLAYBENCH_CONTAINS(findingsIn(bare), "/floors/0/guards");
    }

    void savingGoesWithSeveralPlayers() {
        QCOMPARE(findingsIn(with(sample("roguelike"), "modes/main/player/most_players", "2")), "");
    }

    void aClashHasAFix() {
        const Project project = with(survivors(), "modes/main/defense/lanes", "true");
        QCOMPARE(findingsIn(after(
                     project, editOf(project, *editor::Analysis(project).diagnostics().at(0).fix))),
                 "");
    }

    void permanentUpgradesPastTenPercentAreAdvisedAgainst() {
        const Project one = with(sample("roguelike"), "skills/edge/max_level", "2");
        QCOMPARE(findingsIn(with(one, "skills/edge/modifiers/0/value", "0.05")), "");
        const Project greedy = with(one, "skills/edge/modifiers/0/value", "0.06");
        PLAYBENCH_CONTAINS(findingsIn(greedy),
                           "advice permanent-damage /profile: All skills together add 12% damage");
        QCOMPARE(findingsIn(with(greedy, "project/project/advice/most_permanent_damage", "0.2")),
                 "");
    }

    void fewerThan50Rooms20EnemiesOr100ItemsAreAdvisedAgainst() {
        const std::string findings =
            findingsIn(with(sample("roguelike"), "project/project/advice", "{}"));
        PLAYBENCH_CONTAINS(
            findings,
            "With 12 rooms, runs will soon feel alike. The project's design advice asks for 50.");
        PLAYBENCH_CONTAINS(
            findings,
            "enemies, runs will soon feel alike. The project's design advice asks for 20.");
        PLAYBENCH_CONTAINS(
            findings,
            "items, runs will soon feel alike. The project's design advice asks for 100.");
    }

    void aModeWithNoShopRerollOrStartingChoiceIsAdvisedAgainst() {
        Project project =
            with(sample("roguelike"), "modes/main/floors", R"([{"generator": "halls"}])");
        project = with(project, "modes/main/characters", R"(["delver"])");
        QVERIFY(findingsIn(project).find("luck") == std::string::npos);
        PLAYBENCH_CONTAINS(
            findingsIn(with(project, "modes/main/loadout", R"({"weapons": ["wand"]})")),
            "advice no-answer-to-luck");
    }

    void adviceFailsABuildOnlyIfTheProjectAsks() {
        const Sandbox sandbox("roguelike");
        for (const auto& [severity, status] : {std::pair{"advice", 0}, std::pair{"warning", 1}}) {
            sandbox.write("project/project.json", Json{{"format", 1},
                                                       {"name", "R"},
                                                       {"default_mode", "main"},
                                                       {"checks", {{"little-variety", severity}}}}
                                                      .dump());
            QCOMPARE(runProgram(sandbox, "playbench", {"validate", "project", "--strict"}).status,
                     status);
        }
    }

    void aSynergyThatNobodyCanCompleteIsNamed() {
        const auto needing = [](const char* needs) {
            return findingsIn(with(sample("roguelike"), "synergies/tempest/needs", needs));
        };
        QCOMPARE(needing(R"([{"tag": "storm", "count": 5}])"), "");
        PLAYBENCH_CONTAINS(needing(R"([{"tag": "storm", "count": 6}])"), "can get only 5");
        PLAYBENCH_CONTAINS(needing(R"([{"tag": "strom"}])"), "Did you mean 'storm'?");
    }

    void skillsAndUpgradesCannotNeedEachOtherInACircle() {
        PLAYBENCH_CONTAINS(findingsIn(with(sample("roguelike"), "skills/edge/prerequisites",
                                           R"(["stormcalling"])")),
                           "error prerequisite-cycle");
        PLAYBENCH_CONTAINS(findingsIn(with(sample("siege"), "upgrades/ice_mage/prerequisites",
                                           R"(["ice_radius"])")),
                           "error prerequisite-cycle");
    }

    void formulasAreCheckedAtTheWavesThatRulesMake() {
        PLAYBENCH_CONTAINS(findingsIn(with(sample("siege"), "wave_tables/main/rules/spawn_interval",
                                           R"("2 - 0.25 * wave")")),
                           "at wave 8");
        PLAYBENCH_CONTAINS(
            findingsIn(with(sample("siege"), "enemies/brute/max_health", R"("4 - wave")")),
            "at wave 4");
        PLAYBENCH_CONTAINS(
            findingsIn(with(sample("siege"), "wave_tables/main/rules/members/0/from_wave", "2")),
            "Nothing spawns in wave 1");
        PLAYBENCH_CONTAINS(findingsIn(withFile(sample("siege"), "wave_tables/main", "{}")),
                           "error no-waves");
    }
};

const Suite<ModeChecksTest> modeChecksSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "mode_checks_test.moc"
