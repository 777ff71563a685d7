#include "editor/export/playable.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"
#include "runtime/bots/bot.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/editor/checks/random_game.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// What bots came across in some runs.
struct Witnessed {
    /// Records by name, and flags. A recipe is there as "mode:recipe".
    std::set<std::string> met;
    /// Where the player was, and how things stood, once a second.
    std::string trace;
};

std::string recordNameOf(const content::Content& all, sim::Source source) {
    return visitSource(all, source, [&]<class Def>(const Def& /*def*/) {
        return std::string(content::typeName(Def::typeIndex)) + "/" +
               all.idOf(content::Ref<Def>{source.slot});
    });
}

void noteOffersAndEvents(const sim::World& world, std::span<const sim::Event> events,
                         std::set<std::string>& met) {
    const content::Content& all = *world.content;
    const auto note = [&](const std::string& type, auto record) {
        if (record) {
            met.insert(type + "/" + all.idOf(record));
        }
    };
    for (const sim::Offer& offer : world.offers) {
        note("shops", offer.shop);
        note("dialogues", offer.dialogue);
        for (const sim::Option& option : offer.options) {
            if (option.source.slot >= 0 && option.isAvailable) {
                met.insert(recordNameOf(all, option.source));
            }
        }
    }
    for (const sim::Event& event : events) {
        // Any weapon can be unlocked, to no effect.
        if (event.kind != sim::EventKind::Unlock) {
            note("weapons", event.weapon);
        }
        note("enemies", event.enemy);
        note("items", event.item);
        note(all.idOf(world.mode) + ":evolutions", event.recipe);
    }
}

void noteWorld(const sim::World& world, std::set<std::string>& met) {
    const content::Content& all = *world.content;
    for (const sim::Kit& kit : world.kits) {
        for (const sim::Holding& held : kit.holdings) {
            met.insert(recordNameOf(all, held.source));
        }
    }
    for (sim::Row row = 0; row < world.actors.size(); ++row) {
        if (const auto elite = world.actors.identity[row].elite) {
            met.insert("elites/" + all.idOf(elite));
        }
    }
    for (const sim::Hazard& hazard : world.hazards) {
        met.insert("hazards/" + all.idOf(hazard.type));
    }
    for (const sim::PlacedEntity& placed : world.map.entities) {
        if (const auto* role = placed.as<content::NpcRoleDef>()) {
            met.insert("npcs/" + all.idOf(role->npc));
        }
    }
    if (world.here()) {
        met.insert("levels/" + all.idOf(world.here()));
    }
    met.insert(world.flags.begin(), world.flags.end());
}

/// Returns the profile that the run leaves.
sim::Profile witnessRun(const content::ContentPtr& content, const sim::RunSetup& setup,
                        Witnessed& seen) {
    constexpr int ticks = 15 * ticksPerSecond;
    auto simulation = must(sim::Simulation::start(content, setup));
    const sim::World& world = sim::worldOf(simulation);
    // Choices by chance reach more, and do not depend on what the bot makes of the content.
    bots::Skill skill = must(bots::findSkill("average"));
    skill.choosing = bots::Choosing::Anything;
    bots::Bot bot(skill, 0, setup.seed);
    replay::HeldInputs inputs = {};
    sim::EventReader events;
    noteOffersAndEvents(world, events.read(simulation), seen.met);
    for (int step = 0; step < ticks && world.outcome == sim::Outcome::Playing; ++step) {
        if (const auto action = bot.decide(simulation)) {
            must(replay::send(*action, simulation, inputs));
            noteOffersAndEvents(world, events.read(simulation), seen.met);
        }
        simulation.step(inputs);
        noteOffersAndEvents(world, events.read(simulation), seen.met);
        if (step % ticksPerSecond == 0) {
            noteWorld(world, seen.met);
            const sim::Player& player = world.players.front();
            const sim::Row body = rowOf(world, player.body);
            for (const double number : {player.xp, 1.0 * player.gold, 1.0 * world.livingEnemies,
                                        body != sim::nobody ? world.actors.health[body] : 0.0,
                                        body != sim::nobody ? world.actors.x[body] : 0.0}) {
                seen.trace += formatNumber(number) + " ";
            }
        }
    }
    noteWorld(world, seen.met);
    return world.rules().profile.enabled ? settledProfileOf(world, 0, setup.profiles.front())
                                         : setup.profiles.front();
}

/// Plays each mode twice, with one profile throughout.
Witnessed witness(const Project& project) {
    const content::ContentPtr content = contentOf(project);
    Witnessed seen;
    sim::RunSetup setup = {.profiles = {sim::Profile()}};
    for (const char* mode : {"main", "other", "main", "other"}) {
        setup.mode = mode;
        ++setup.seed;
        setup.profiles.front() = witnessRun(content, setup, seen);
    }
    return seen;
}

/// What no run may come across if the diagnostic is true; empty if it makes no such claim.
std::string ruledOutBy(const editor::Diagnostic& one) {
    if (one.code == "unused" || one.code == "never-appears" || one.code == "synergy-unreachable") {
        return one.record.name();
    }
    if (one.code == "unreachable-recipe") {
        return (one.message.find("mode 'main'") != std::string::npos ? "main:" : "other:") +
               one.record.name();
    }
    return one.message.starts_with("This trigger never runs")
               ? flagOfTrigger(one.record, pointerSteps(one.pointer).at(1))
               : "";
}

/// Without what is unused, and with other values in the modifiers that have no effect.
Project prunedByAdvice(const editor::Analysis& analysis) {
    Project project = analysis.project();
    for (const editor::Diagnostic& one : analysis.diagnostics()) {
        if (one.code == "unused") {
            project = withFile(project, one.record.name(), nullptr);
        } else if (one.message.starts_with("This modifier has no effect")) {
            project = with(project, one.record.name() + parentPointer(one.pointer) + "/value", "9");
        }
    }
    return project;
}

/// Writes the game where it outlasts the test, and says where.
std::string keepForInspection(const Project& project) {
    const auto folder = std::filesystem::temp_directory_path() / "playbench-random-game";
    for (const editor::RecordPtr& record : project.allRecords()) {
        std::filesystem::create_directories((folder / record->key.file()).parent_path());
        must(writeFileAtomically(folder / record->key.file(), record->value->dump()));
    }
    return " The game is in " + folder.string();
}

class ChecksAgreeWithPlayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingThatBotsComeAcrossIsRuledOutAndWhatIsUnusedCanGo() {
        const int games = std::max(60, qEnvironmentVariableIntValue("PLAYBENCH_GAMES"));
        std::map<std::string, int> claims;
        std::map<std::string, int> metByType;
        for (int seed = 1; seed <= games; ++seed) {
            const editor::Analysis analysis(randomGame(seed));
            const Witnessed seen = witness(analysis.project());
            const std::string game = "Game " + std::to_string(seed) + ": ";
            for (const editor::Diagnostic& one : analysis.diagnostics()) {
                const std::string ruledOut = ruledOutBy(one);
                if (seen.met.contains(ruledOut)) {
                    QFAIL((game + describe(one) + keepForInspection(analysis.project())).c_str());
                }
                claims[one.code] += ruledOut.empty() ? 0 : 1;
            }
            for (const std::string& name : seen.met) {
                ++metByType[name.substr(0, name.find('/'))];
            }
            if (witness(prunedByAdvice(analysis)).trace != seen.trace) {
                QFAIL((game + "Following the advice changes a run." +
                       keepForInspection(analysis.project()))
                          .c_str());
            }
        }
        for (const char* code : {"unused", "never-appears", "synergy-unreachable",
                                 "unreachable-recipe", "never-runs", "no-effect"}) {
            QVERIFY2(claims[code] > games / 2, code);
        }
        for (const char* type : {"characters", "defenders", "dialogues", "elites", "enemies",
                                 "main:evolutions", "hazards", "items", "levels", "npcs", "shops",
                                 "skills", "status_effects", "synergies", "upgrades", "weapons"}) {
            QVERIFY2(metByType[type] > games / 20, type);
        }
    }

    void checkingEditByEditAgreesWithCheckingAfresh() {
        editor::Analysis analysis(randomGame(1));
        RandomStream random = RandomStream::derive(1, "swaps");
        for (int step = 0; step < 60; ++step) {
            const auto records = randomGame(2 + step).allRecords();
            const editor::RecordPtr& other =
                records[random.below(static_cast<int>(records.size()))];
            analysis.apply({"", {{other->key, analysis.project().find(other->key), other}}});
            QVERIFY2(analysis.diagnostics() == editor::Analysis(analysis.project()).diagnostics(),
                     other->key.name().c_str());
        }
    }
};

const Suite<ChecksAgreeWithPlayTest> checksAgreeWithPlaySuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "checks_agree_with_play_test.moc"
