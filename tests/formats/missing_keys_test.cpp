#include "runtime/base/files.h"
#include "runtime/bundle/archive.h"
#include "runtime/save/recording_file.h"
#include "runtime/save/save_file.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <functional>

namespace playbench::tests {
namespace {

using Pointer = Json::json_pointer;

bool isListOfObjects(const Json& value) {
    return value.is_array() && !value.empty() && value.front().is_object();
}

/// Every key at any depth. Of a list, it looks into the first entry.
std::vector<Pointer> keysOf(const Json& value, const Pointer& at = Pointer()) {
    if (!value.is_object()) {
        return isListOfObjects(value) ? keysOf(value.front(), at / 0) : std::vector<Pointer>();
    }
    std::vector<Pointer> keys;
    for (const auto& member : value.items()) {
        keys.push_back(at / member.key());
        std::ranges::copy(keysOf(member.value(), at / member.key()), std::back_inserter(keys));
    }
    return keys;
}

Json withoutKey(Json file, const Pointer& key) {
    file.at(key.parent_pointer()).erase(key.back());
    return file;
}

/// Takes each key out of `whole` in turn, and has the file read and written again. `defaults` has
/// the default of every key; a list of objects is empty by default, and shows those of an entry.
/// Returns the message for each key that the file cannot do without, or else what was read wrongly.
Json problemsWithoutEachKey(const Json& whole, const Json& defaults,
                            const std::function<Result<Json>(const Json&)>& rewritten) {
    Json problems = Json::object();
    for (const Pointer& key : keysOf(whole)) {
        if (!defaults.contains(key) && defaults.at(key.parent_pointer()).empty()) {
            continue; // An entry of a map.
        }
        Json expected = whole;
        expected[key] = isListOfObjects(defaults.at(key)) ? Json::array() : defaults.at(key);
        const Result<Json> read = rewritten(withoutKey(whole, key));
        if (!read || *read != expected) {
            problems[key.to_string()] = read ? Json::diff(expected, *read) : Json(failureOf(read));
        }
    }
    return problems;
}

Json wholeProfile() {
    return Json::parse(R"({"bank": 5, "runs": 2, "gear": {"helm": 1}, "worn": ["helm"],
                           "skills": {"edge": 3}, "unlocked": ["bow"]})");
}

Json defaultProfile() {
    return Json::parse(
        R"({"bank": 0, "runs": 0, "gear": {}, "worn": [], "skills": {}, "unlocked": []})");
}

class MissingKeysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSavedGameTakesTheDefaultOfEach() {
        const Json whole = Json::parse(R"({
            "format": 1, "run": 4, "seed": 9, "mode": "main", "character": "witch", "level": "town",
            "floor": 2, "wave": 3, "position": {"x": 5, "y": 6}, "ticks": 600, "player_level": 7,
            "owed_choices": 1, "owed_picks": 2, "xp": 5, "health": 85, "gold": 77, "kills": 18,
            "held": [{"type": "items", "id": "helm", "count": 2, "worn": true}],
            "quests": [{"id": "seal", "complete": true, "progress": {"rats": 3}}],
            "flags": ["met"], "spent": ["town/things/chest"], "wall_health": [40],
            "dropped": [{"level": "town", "kind": "item", "item": "key", "amount": 2,
                         "position": {"x": 1, "y": 2}}],
            "landmarks": [{"entity": "town/things/chest", "has_id": true, "role": 7,
                           "position": {"x": 3, "y": 4}, "entities_in_level": 12}],
            "state": null})");
        const Json defaults = Json::parse(R"({
            "format": 1, "run": 0, "seed": 0, "mode": "", "character": "", "level": "",
            "floor": 0, "wave": 1, "position": {"x": 0, "y": 0}, "ticks": 0, "player_level": 1,
            "owed_choices": 0, "owed_picks": 0, "xp": 0, "health": 1, "gold": 0, "kills": 0,
            "held": [{"type": "", "id": "", "count": 1, "worn": false}],
            "quests": [{"id": "", "complete": false, "progress": {}}],
            "flags": [], "spent": [], "wall_health": [],
            "dropped": [{"level": "", "kind": "", "item": "", "amount": 1,
                         "position": {"x": 0, "y": 0}}],
            "landmarks": [{"entity": "", "has_id": false, "role": 0,
                           "position": {"x": 0, "y": 0}, "entities_in_level": 0}],
            "state": null})");
        const auto rewritten = [](const Json& file) -> Result<Json> {
            const auto saved = save::savedGameIn(file.dump());
            return saved ? Result<Json>(Json::parse(save::savedGameText(*saved))) : saved.error();
        };
        const std::string refusal = "The saved game is damaged, or is another kind of file.";
        QCOMPARE(problemsWithoutEachKey(whole, defaults, rewritten), Json({{"/format", refusal}}));
        QCOMPARE(failureOf(rewritten(
                     withoutKey(withoutKey(whole, Pointer("/mode")), Pointer("/character")))),
                 refusal);
    }

    void profilesTakeTheDefaultOfEach() {
        const auto fileWith = [](const Json& profile, int run, const char* mode) {
            const Json profiles = Json::array({profile});
            const Json open = {
                {"mode", mode}, {"run", run}, {"players", profiles}, {"paid", profiles}};
            return Json{{"format", 1},          {"players", profiles},
                        {"run", run},           {"last_run", run},
                        {"if_ended", profiles}, {"open_runs", Json::array({open})}};
        };
        const Sandbox sandbox;
        const auto rewritten = [&](const Json& file) -> Result<Json> {
            sandbox.write("profiles", file.dump());
            const auto profiles = save::readProfiles(sandbox.path("profiles"));
            if (!profiles) {
                return profiles.error();
            }
            must(save::write(sandbox.path("profiles"), *profiles));
            return Json::parse(sandbox.read("profiles"));
        };
        const char* refusal = "The profile file 'profiles' is damaged, or is another kind of file.";
        QCOMPARE(problemsWithoutEachKey(fileWith(wholeProfile(), 3, "main"),
                                        fileWith(defaultProfile(), 0, ""), rewritten),
                 Json({{"/format", refusal}, {"/players", refusal}}));
    }

    void aRecordingsHeaderTakesTheDefaultOfEach() {
        Json whole = Json::parse(R"({
            "format": 1, "engine_version": "0.0.7", "simulation_version": 1, "end_tick": 90,
            "parts": ["commands"], "notes": [{"tick": 30, "commands": 2, "text": "Here"}],
            "setup": {"seed": 9, "mode": "main", "characters": ["witch"], "first_wave": 2,
                      "player_level": 3, "gold": 4, "enemies": ["rat"], "invulnerable": true,
                      "build": [{"type": "weapons", "id": "wand", "level": 2}], "practice": true,
                      "level": "town", "position": {"x": 5, "y": 6}, "saved": null,
                      "ready_quest": "seal", "floor": 2, "trial": true}})");
        Json defaults = Json::parse(R"({
            "format": 1, "engine_version": "", "end_tick": 0, "content_hash": "",
            "parts": [], "notes": [{"tick": 0, "commands": 0, "text": ""}],
            "setup": {"seed": 1, "mode": "", "characters": [""], "first_wave": 1,
                      "player_level": 1, "gold": 0, "enemies": [], "invulnerable": false,
                      "build": [{"type": "", "id": "", "level": 1}], "practice": false,
                      "level": "", "position": null, "saved": null,
                      "ready_quest": "", "floor": 0, "trial": false}})");
        whole["content_hash"] = "0000000000000000";
        whole["setup"]["profiles"] = Json::array({wholeProfile()});
        defaults["setup"]["profiles"] = Json::array({defaultProfile()});
        defaults["simulation_version"] = sim::version;
        const Sandbox sandbox;
        const std::filesystem::path path = sandbox.path("run.pbrec");
        const auto rewritten = [&](const Json& header) -> Result<Json> {
            sandbox.write("run.pbrec", must(bundle::zip({{"recording.json", header.dump()},
                                                         {"content.json", "{}"},
                                                         {"log.txt", ""}})));
            const auto file = save::readRecording(path);
            if (!file) {
                return Error{failureOf(file).substr(path.string().size())};
            }
            must(save::writeRecording(path, file->recording, content::noAssets()));
            return Json::parse(must(bundle::unzip(path)).at("recording.json"));
        };
        QCOMPARE(
            problemsWithoutEachKey(whole, defaults, rewritten),
            Json({{"/format", " is not a recording, or is damaged: it has no recording.json that "
                              "can be read."},
                  {"/setup", " is damaged in recording.json: It has no 'setup'."},
                  {"/parts", " is damaged in recording.json: It has no 'parts'."},
                  {"/content_hash", " is damaged in recording.json: It has no 'content_hash'."}}));
    }

    void aWholeRunPlaysWithoutAnyKeyThatItsOtherPartsDoNotRelyOn() {
        const std::filesystem::path folder = PLAYBENCH_SOURCE "/tests/formats";
        const auto all =
            must(content::Content::load(must(bundle::read(folder / "1/game.zip")).records));
        const Json whole = Json::parse(must(readFile(folder / "whole_run/game.save")));
        Json needed = Json::array();
        for (const Pointer& key : keysOf(whole.at("state"))) {
            const auto saved = save::savedGameIn(withoutKey(whole, Pointer("/state") / key).dump());
            if (!saved) {
                PLAYBENCH_CONTAINS(failureOf(saved), "It does not fit the rest of the run.");
                needed.push_back(key.to_string());
                continue;
            }
            auto run = must(sim::Simulation::start(all, {.saved = *saved}));
            const int tick = run.tick();
            run.step();
            QVERIFY2(run.tick() == tick + 1, key.to_string().c_str());
        }
        const Json expected = {"/world",
                               "/world/actors",
                               "/world/actors/alive",
                               "/world/actors/health",
                               "/world/actors/identity",
                               "/world/actors/identity/0/handle",
                               "/world/actors/identity/0/handle/index",
                               "/world/actors/identity/0/kit",
                               "/world/actors/identity/0/player",
                               "/world/actors/max_health",
                               "/world/actors/radius",
                               "/world/actors/speed",
                               "/world/actors/team",
                               "/world/actors/x",
                               "/world/actors/y",
                               "/world/handles",
                               "/world/handles/slots",
                               "/world/handles/slots/0/row",
                               "/world/hazards/0/type",
                               "/world/kits",
                               "/world/kits/0/holdings/0/source",
                               "/world/kits/0/owner",
                               "/world/kits/0/owner/index",
                               "/world/players",
                               "/world/players/0/body",
                               "/world/players/0/body/index",
                               "/world/players/0/is_ready",
                               "/world/players/0/standing/kept/0/source"};
        QCOMPARE(needed, expected);
    }
};

const Suite<MissingKeysTest> missingKeysSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "missing_keys_test.moc"
