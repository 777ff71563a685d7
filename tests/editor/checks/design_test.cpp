#include "editor/checks/fixes.h"
#include "editor/export/export.h"
#include "editor/project/store/storage.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

std::string codesOf(const Project& project) {
    const editor::Analysis analysis(project);
    std::string codes;
    for (const editor::Diagnostic& diagnostic : analysis.diagnostics()) {
        codes += (codes.empty() ? "" : " ") + diagnostic.code;
    }
    return codes;
}

/// After the quick fix of the gravest diagnostic.
Project fixed(const Project& project) {
    const editor::Analysis analysis(project);
    const auto fix = std::ranges::min(analysis.diagnostics(), editor::isMoreSevere,
                                      &editor::Diagnostic::severity)
                         .fix;
    return fix ? project.with(must(editOf(project, *fix)).patches) : project;
}

class DesignTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSampleHasNothingToAdvise() { QCOMPARE(codesOf(survivors()), ""); }

    void aWaveWithoutWeightsOrBossIsEmpty() {
        const Project empty =
            with(survivors(), "wave_tables/main/waves/1/enemy_weights", R"({"walker": 0})");
        PLAYBENCH_CONTAINS(problemsOf(empty), "Nothing spawns in wave 2");
        QCOMPARE(problemsOf(fixed(empty)), "");
        QCOMPARE(problemsOf(with(empty, "wave_tables/main/waves/1/bosses", R"(["boss"])")), "");
    }

    void aTierThatCanBeRolledNeedsItems() {
        const Project project =
            with(survivors(), "shops/main/items", R"(["coffee", "bolt_kit", "ember"])");
        PLAYBENCH_CONTAINS(problemsOf(project), "The tier 'legendary' can be rolled");
        QCOMPARE(problemsOf(with(project, "shops/main/brackets",
                                 R"([{"odds": {"common": 1, "legendary": 0}}])")),
                 "");
    }

    void withoutMultiShotPiercingBarrageCannotBeReached() {
        for (const Project& project :
             {with(survivors(), "modes/main/level_ups/upgrades", R"(["might", "armor"])"),
              with(survivors(), "upgrades/multi_shot/weight", "0")}) {
            QCOMPARE(problemsOf(project),
                     "evolutions/piercing_barrage.json:6:16: warning: 'piercing_barrage' cannot be "
                     "reached: nothing in the mode 'main' offers, sells or gives the upgrade "
                     "'multi_shot'. [unreachable-recipe]");
            QCOMPARE(problemsOf(fixed(project)), "");
            QCOMPARE(problemsOf(with(project, "items/coffee/triggers",
                                     R"([{"on": "gain", "action": "give_upgrade:multi_shot"}])")),
                     "");
        }
    }

    void aWeaponThatNobodyStartsWithOrSellsCannotEvolve() {
        const Project unsold = withFile(survivors(), "items/nova_shard", nullptr);
        QCOMPARE(problemsOf(unsold), "");
        PLAYBENCH_CONTAINS(problemsOf(with(unsold, "evolutions/supernova/weapon_level", "2")),
                           "takes the weapon 'nova' past level 1");
        PLAYBENCH_CONTAINS(problemsOf(with(unsold, "modes/main/characters", R"(["sentinel"])")),
                           "'supernova' cannot be reached");
    }

    void aLevelBeyondTheMaximumIsLowered() {
        const Project project = with(survivors(), "evolutions/supernova/catalyst/level", "4");
        PLAYBENCH_CONTAINS(problemsOf(project), "at level 4, but its maximum is 3");
        QVERIFY(patchesBetween(fixed(project), survivors()).empty());
    }

    void aCircleOfRecipesIsReportedOnce() {
        const Project project = withFile(
            survivors(), "evolutions/back",
            R"({"weapon": "supernova", "catalyst": {"kind": "upgrade", "upgrade": "haste"}, "result": "nova"})");
        QCOMPARE(codesOf(project), "recipe-cycle");
        PLAYBENCH_CONTAINS(problemsOf(project), "'supernova' → 'nova' → 'supernova'");
    }

    void unusedContentIsAdviceAndCanBeDeleted() {
        const Project project =
            withFile(survivors(), "enemies/imp", R"({"name": "Imp", "max_health": 1})");
        QCOMPARE(codesOf(project), "unused");
        QCOMPARE(problemsOf(project), "");
        QVERIFY(patchesBetween(fixed(project), survivors()).empty());
        QCOMPARE(codesOf(withFile(survivors(), "wave_tables/main", "{")), "syntax");
    }

    void aSuddenSpikeIsPointedOut() {
        QCOMPARE(codesOf(with(survivors(), "wave_tables/main/waves/11/group_size", "30")),
                 "difficulty-spike");
    }

    void aRampOfHealthAloneIsPointedOut() {
        Project project = survivors();
        const std::string wave =
            project.find({"wave_tables", "main"})->value->at("waves").at(13).dump();
        for (int index = 14; index < 19; ++index) {
            project = with(project, "wave_tables/main/waves/" + std::to_string(index), wave);
        }
        PLAYBENCH_CONTAINS(editor::Analysis(project).diagnostics().at(0).message,
                           "From wave 14 to 19 only health grows");
    }

    void aSlipInAReferenceIsRespelledInValuesKeysAndScripts() {
        for (const auto& [field, value] : std::map<std::string, Json>{
                 {"characters/warden/weapons/0", "orbitl"},
                 {"wave_tables/main/waves/0/enemy_weights", {{"wakler", 1}}},
                 {"elites/splitting/triggers/0/action",
                  "spawn:wlker(count=2, scale=0.6, health=0.3)"}}) {
            QVERIFY2(
                patchesBetween(fixed(with(survivors(), field, value.dump())), survivors()).empty(),
                field.c_str());
        }
    }

    void oddsAreJudgedOnlyAtTheWavesOfTheirBracket() {
        QCOMPARE(
            problemsOf(with(survivors(), "shops/main/brackets/1/odds/common", R"("10 - wave")")),
            "");
        PLAYBENCH_CONTAINS(
            problemsOf(with(survivors(), "shops/main/brackets/1/odds/common", R"("9 - wave")")),
            "at wave 10");
    }

    void assetsStayInsideTheProjectAndGoIntoItsBundle() {
        const Sandbox sandbox;
        sandbox.write("outside.png", "P6 1 1 255\nabc");
        sandbox.write("project/assets/hero.png", "P6 1 1 255\nabc");
        sandbox.write("project/assets/text.png", "words");
        std::filesystem::create_symlink(sandbox.path("outside.png"),
                                        sandbox.path("project/assets/link.png"));
        const auto drawnAs = [&](const char* path) {
            return with(must(editor::loadProject(sandbox.path())), "enemies/walker/look/sprite",
                        Json(path).dump());
        };
        QCOMPARE(codesOf(drawnAs("assets/../../outside.png")), "wrong-form");
        QCOMPARE(codesOf(drawnAs("assets/link.png")), "invalid-asset");
        QCOMPARE(codesOf(drawnAs("assets/text.png")), "invalid-asset");
        QCOMPARE(codesOf(drawnAs("assets/gone.png")), "missing-asset");
        must(exportBundle(editor::Analysis(drawnAs("assets/hero.png")), sandbox.path("game.zip")));
        const auto bundle = must(bundle::read(sandbox.path("game.zip")));
        QVERIFY(bundle.entries.contains("assets/hero.png") &&
                !bundle.entries.contains("assets/text.png"));
        QCOMPARE(codesOf(editor::projectOf(bundle)), "");
    }
};

const Suite<DesignTest> designSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "design_test.moc"
