#include "editor/balance/batch.h"
#include "editor/balance/results_file.h"
#include "editor/project/store/listing.h"
#include "runtime/base/limits.h"
#include "runtime/bundle/archive.h"
#include "tests/support/projects.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

std::string limitWarningIn(const Project& project) {
    return editor::limitWarningOf(
        must(editor::playBatch(contentOf(project),
                               {.setup = {.characters = {"sentinel"}}, .maxTicks = 600}))
            .runs);
}

class HostileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSpawnerThatSpawnsItselfIsNamedAndItsRunEnds() {
        const Project project = with(survivors(), "enemies/walker/triggers",
                                     R"j([{"on": "gain", "action": "spawn:walker(count=1000)"}])j");
        PLAYBENCH_CONTAINS(problemsOf(project),
                           "'walker' → 'walker'. Give it a condition or a chance. [script-loop]");
        PLAYBENCH_CONTAINS(limitWarningIn(project), "1 run reached a limit");
        QCOMPARE(problemsOf(with(project, "enemies/walker/triggers/0/chance", "0.0001")), "");
        QCOMPARE(limitWarningIn(survivors()), "");
    }

    void recordsThatGiveEachOtherAreNamedOnce() {
        Project project = with(survivors(), "upgrades/might/triggers",
                               R"([{"on": "gain", "action": "give_upgrade:haste"}])");
        project = with(project, "upgrades/haste/triggers",
                       R"([{"on": "gain", "action": "heal; give_upgrade:might"}])");
        PLAYBENCH_CONTAINS(problemsOf(project), "'haste' → 'might' → 'haste'");
        QCOMPARE(QString::fromStdString(problemsOf(project)).count("[script-loop]"), 1);
    }

    void thornsOnBothSidesEndAtTheLimitAndSaySo() {
        constexpr auto thorns = R"([{"on": "hurt", "action": "damage:0.00001; damage:0.00001"}])";
        Project project = with(with(survivors(), "enemies/walker/triggers", thorns),
                               "characters/sentinel/triggers", thorns);
        project = with(with(project, "modes/main/combat/damage_taken", R"("amount")"),
                       "modes/main/player/hit_invulnerability", "0");
        PLAYBENCH_CONTAINS(limitWarningIn(project), "Scripts may be setting each other off");
    }

    void aZeroIntervalIsAnError() {
        for (const char* field : {"wave_tables/main/waves/0/spawn_interval",
                                  "enemies/spawner/triggers/0/every", "weapons/nova/cooldown"}) {
            PLAYBENCH_CONTAINS(problemsOf(with(survivors(), field, "0")), "[out-of-range]");
        }
    }

    void cyclesOfExtendsAndOfReferencesAreErrors() {
        PLAYBENCH_CONTAINS(problemsOf(with(survivors(), "modes/main/extends", R"("ruins")")),
                           "[extends-cycle]");
        const Json ring = {{"type", "object"},
                           {"properties", {{"a", {{"$ref", "#/definitions/b"}}}}},
                           {"definitions",
                            {{"b", {{"allOf", Json::array({{{"$ref", "#/definitions/c"}}})}}},
                             {"c", {{"$ref", "#/definitions/b"}}}}}};
        const Project project = withFile(survivors(), "schemas/rings.schema", ring.dump().c_str());
        PLAYBENCH_CONTAINS(problemsOf(withFile(project, "rings/one", R"({"a": 1})")),
                           "[invalid-schema]");
    }

    void anAssetCannotLieOutsideTheProject() {
        const Sandbox sandbox;
        sandbox.write("secret.ttf", "secret");
        std::filesystem::create_directories(sandbox.path("project/assets"));
        std::filesystem::create_symlink(sandbox.path("secret.ttf"),
                                        sandbox.path("project/assets/link.ttf"));
        for (const std::string& path :
             {std::string("assets/link.ttf"), std::string("assets/../../secret.ttf"),
              sandbox.path("secret.ttf").string()}) {
            sandbox.write(
                "project/project.json",
                Json{{"format", 1}, {"name", "S"}, {"default_mode", "main"}, {"font", path}}
                    .dump());
            const Finished refused =
                runProgram(sandbox, "playbench", {"export", "project", "-o", "game.zip"});
            QCOMPARE(refused.status, 1);
            PLAYBENCH_CONTAINS(refused.errors, "project.json:1:");
            QVERIFY(!std::filesystem::exists(sandbox.path("game.zip")));
        }
    }

    void recordsPastTheLimitAreRefusedUnread() {
        const auto listingOf = [](std::size_t count) {
            return editor::listProject(
                [count](const std::string& folder) -> Result<std::vector<std::string>> {
                    std::vector<std::string> names(folder == "enemies" ? count : 0);
                    std::ranges::generate(names, [number = 0]() mutable {
                        return std::to_string(number++) + ".json";
                    });
                    return folder.empty() ? std::vector<std::string>{"enemies", "project.json"}
                                          : names;
                });
        };
        QCOMPARE(failureOf(listingOf(200'000)), "");
        PLAYBENCH_CONTAINS(failureOf(listingOf(200'001)), "200,000");
    }

    void aBundleThatClaimsMoreThanTheLimitIsNotUnpacked() {
        const Sandbox sandbox;
        std::string bytes = must(bundle::zip({{"manifest.json", std::string(1000, ' ')}}));
        // The unpacked size is 24 bytes into the entry of the central directory.
        bytes.replace(bytes.rfind("PK\1\2") + 24, 4, "\1\1\1\x80");
        sandbox.write("bomb.zip", bytes);
        PLAYBENCH_CONTAINS(failureOf(bundle::read(sandbox.path("bomb.zip"))), "limit of 2 GiB");
    }

    void livingEnemiesStopAtTheLimit() {
        PLAYBENCH_CONTAINS(
            problemsOf(with(survivors(), "wave_tables/main/waves/0/max_alive", "100001")),
            "100000");
        const Project project = with(
            stillSurvivors(), "wave_tables/main/waves/0",
            R"({"enemy_weights": {"walker": 1}, "spawn_interval": 9, "group_size": 0, "min_alive": 100000, "max_alive": 100000, "duration": 20})");
        Run run(project);
        run.play(2);
        QCOMPARE(run.world().livingEnemies, 100'000);
        QCOMPARE(run.spawn("boss", {500, 0}), sim::nobody);
    }
};

const Suite<HostileTest> hostileSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "hostile_test.moc"
