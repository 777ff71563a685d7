#include "tests/fuzz/targets.h"

#include "editor/balance/report/report.h"
#include "editor/balance/results_file.h"
#include "editor/checks/assets/flaws.h"
#include "editor/exchange/files/import.h"
#include "editor/exchange/files/map_import.h"
#include "editor/exchange/links/link_plan.h"
#include "editor/export/export.h"
#include "editor/export/playable.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/validator.h"
#include "playbench/script.h"
#include "runtime/bots/bot_run.h"
#include "runtime/bundle/archive.h"
#include "runtime/content/images/aseprite.h"
#include "runtime/replay/playthrough.h"
#include "runtime/save/recording_file.h"
#include "runtime/save/save_file.h"
#include "tests/support/projects.h"
#include "tests/support/workbooks.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace playbench::tests {
namespace {

constexpr auto storedFormats = PLAYBENCH_SOURCE "/tests/formats/1/";

std::string scratchFile(const std::string& name, const std::string& bytes) {
    static const Sandbox sandbox;
    const std::filesystem::path file =
        sandbox.path("input" + std::filesystem::path(name).extension().string());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

void playBriefly(const Result<content::ContentPtr>& all, const sim::RunSetup& setup = {}) {
    if (all) {
        std::ignore = bots::playRun(*all, setup, must(bots::findSkill("random")), 130);
    }
}

const editor::Analysis& checkedSample(const std::string& id) {
    static std::map<std::string, editor::Analysis> known;
    return known.try_emplace(id, sample(id)).first->second;
}

const content::ContentPtr& sampleContent(const std::string& id) {
    static std::map<std::string, content::ContentPtr> known;
    content::ContentPtr& all = known[id];
    return all = all ? all : contentOf(sample(id));
}

void checkAfter(const std::string& sampleId, const editor::ChangeSet& changes, bool plays) {
    editor::Analysis analysis = checkedSample(sampleId);
    const std::set<editor::RecordKey> changed = analysis.apply(changes);
    if (plays && analysis.count(editor::Severity::Error) == 0) {
        playBriefly(
            sampleContent(sampleId)->edited(editor::playableRecords(analysis.resolved(), changed)));
    }
}

/// A name such as "rpg/enemies/slime"; nothing if it is no record of a sample.
std::optional<std::pair<std::string, editor::RecordKey>> recordNamed(const std::string& name) {
    for (const std::string id : {"survivors", "rpg", "siege", "arena", "roguelike", "crossover"}) {
        const auto key =
            editor::RecordKey::parse(name.starts_with(id + "/") ? name.substr(id.size() + 1) : "");
        if (!key.id.empty() && sample(id).find(key)) {
            return std::pair(id, key);
        }
    }
    return std::nullopt;
}

void fuzzLanguage(const std::string& /*name*/, const std::string& text) {
    const Facts facts{{{"wave", 3}, {"level", 0}, {"armor", -1}}, [](const auto&) { return true; }};
    for (const Result<Formula>& formula : {Formula::parse(text), Formula::parseCondition(text)}) {
        std::ignore = formula && formula->evaluate(facts);
    }
    std::ignore = deedsOf(text, facts);
}

void fuzzRecord(const std::string& name, const std::string& bytes) {
    if (const auto named = recordNamed(name)) {
        const auto& [id, key] = *named;
        checkAfter(id, {"", {{key, sample(id).find(key), editor::readRecord(key, bytes)}}}, true);
    }
}

/// The schema's first example serves as its record. A whole project is a hundred times slower, so
/// only a named input gets one.
void fuzzSchema(const std::string& name, const std::string& bytes) {
    const JsonPtr source = parseJson(bytes).value;
    const Json* example = source ? findValue(*source, "/examples/0") : nullptr;
    if (name.empty()) {
        if (const auto compiled = schema::compile({{"things.json", bytes}});
            compiled && example != nullptr) {
            std::ignore = schema::validate(*compiled->roots.at("things.json"), *example);
        }
        return;
    }
    const editor::Analysis analysis(Project(
        {editor::readRecord(editor::RecordKey::schemaFor("things"), bytes),
         editor::readRecord({"things", "one"}, example != nullptr ? example->dump() : "{}")}));
    std::ignore = editor::createRecord(analysis.project(), {"things", "two"});
}

void fuzzSheet(const std::string& name, const std::string& bytes) {
    static const Project small = [] {
        std::vector<editor::RecordPtr> records = survivors().allRecords();
        std::map<std::string, int> counts;
        std::erase_if(records, [&](const editor::RecordPtr& record) {
            return ++counts[record->key.type] > 2 || record->key.type == "levels";
        });
        return Project(records);
    }();
    std::ignore = editor::planImport(small, name, bytes, {});
}

/// A Tiled project, template or tileset is read through a map that uses it.
std::string mapThatReads(const std::string& name, const std::string& bytes) {
    static const Sandbox sandbox;
    const std::map<std::string, std::string> usual = {
        {"game.tiled-project", R"({"objectTypesFile": "types.xml"})"},
        {"types.xml", "<objecttypes/>"},
        {"thing.tx", "<template><object/></template>"},
        {"art.tsx", "<tileset tilewidth='8' tileheight='8'/>"},
        {"cave.tmx",
         "<map orientation='orthogonal' width='1' height='1' tilewidth='8' "
         "tileheight='8' class='a'><tileset firstgid='1' source='art.tsx'/><objectgroup>"
         "<object template='thing.tx'/><object gid='1'/><object type='a'/>"
         "</objectgroup></map>"}};
    if (!usual.contains(name)) {
        return scratchFile(name, bytes);
    }
    for (const auto& [file, text] : usual) {
        std::ofstream(sandbox.path(file), std::ios::binary) << (file == name ? bytes : text);
    }
    return sandbox.path("cave.tmx");
}

/// Changing an archive's bytes mostly breaks its checksums, so a named input is one part's XML.
void fuzzWorkbook(const std::string& name, const std::string& bytes) {
    static const bundle::Entries whole = xlsxPartsOf({{"enemies", R"([["id", "name", "gold_chance"],
        ["rat", {"date": "2024-01-02"}, {"percent": 0.5}], ["bat", 7, {"formula": "C2"}]])"}});
    bundle::Entries parts = name == "content.xml" ? bundle::Entries() : whole;
    parts[name] = bytes;
    fuzzSheet("enemies.xlsx", name.empty() ? bytes : must(bundle::zip(parts)));
}

/// The bytes are those of the link, and the name says which of two sheets it meets.
void fuzzLink(const std::string& name, const std::string& bytes) {
    const editor::ImportFile file = must(editor::openImportFile(
        "sheet.csv",
        name == "waves" ? "wave,duration\n1,25\n3,30\n" : "id,xp_value\nwalker,2\nrunner,\n", {}));
    const editor::RecordKey key = {"mappings", "sheet.link"};
    const Project project =
        survivors().with(std::array{editor::Patch{key, nullptr, editor::readRecord(key, bytes)}});
    std::ignore = editor::noteRenameInLinks(project, {"enemies", "walker"}, "shambler");
    if (const auto plan = editor::planLink(project, key, file)) {
        std::ignore = editor::differencesOfLink(*plan);
    }
}

void fuzzMap(const std::string& name, const std::string& bytes) {
    const std::filesystem::path file = mapThatReads(name, bytes);
    if (const auto plan = editor::planMapImport(survivors(), file)) {
        checkAfter("survivors", plan->changes, false);
    }
    // Over a drawn level it is merged, first without a baseline and then with one.
    if (const auto plan = editor::planMapImport(survivors(), file, "ruins")) {
        std::ignore = editor::planMapImport(survivors().with(plan->changes.patches), file, "ruins",
                                            {}, {.prefersFile = true});
    }
}

/// Hashes keep out accidents only, so the loaders meet records that no check has seen.
void fuzzBundle(const std::string& name, const std::string& bytes) {
    if (const auto named = recordNamed(name)) {
        if (const JsonPtr value = parseJson(bytes).value) {
            const std::array changes = {
                content::ResolvedRecord{named->second.type, named->second.id, value}};
            playBriefly(sampleContent(named->first)->edited(changes));
        }
    } else if (const auto opened = bundle::read(scratchFile(
                   "", name.empty() ? bytes : must(bundle::zip({{"manifest.json", bytes}}))))) {
        const editor::Analysis analysis(editor::projectOf(*opened));
    }
}

void fuzzRecording(const std::string& name, const std::string& bytes) {
    static const bundle::Entries whole =
        must(bundle::unzip(std::string(storedFormats) + "run.pbrec"));
    bundle::Entries entries = whole;
    entries[name == "log.txt" ? name : "recording.json"] = bytes;
    if (auto file = save::readRecording(scratchFile("", must(bundle::zip(entries))))) {
        std::ignore = replay::Playthrough::open(std::move(file->recording));
    }
}

void fuzzSave(const std::string& name, const std::string& bytes) {
    if (const auto saved = save::savedGameIn(bytes)) {
        playBriefly(sampleContent(name == "rpg" ? "rpg" : "roguelike"), {.saved = *saved});
    }
    if (const auto profiles = save::readProfiles(scratchFile("", bytes))) {
        playBriefly(sampleContent(name == "arena" ? "arena" : "roguelike"),
                    {.profiles = profiles->settled()});
    }
}

void fuzzResults(const std::string& /*name*/, const std::string& bytes) {
    if (const auto all = editor::readResults({scratchFile("", bytes)})) {
        must(editor::writeReport(scratchFile("report.html", ""), *all));
    }
}

/// A large canvas finds nothing that a small one does not, and takes seconds.
void fuzzAseprite(const std::string& /*name*/, const std::string& bytes) {
    const auto file = content::aseprite::read(bytes);
    for (int frame = 0; file && file->width * file->height <= 256 * 256 && frame < 3; ++frame) {
        std::ignore = content::aseprite::render(*file, frame);
    }
}

void fuzzAsset(const std::string& name, const std::string& bytes) {
    std::ignore = editor::flawInAsset(name == "font" ? "font" : "sound", "a.bin", bytes);
}

} // namespace

bool fuzz(const std::string& input) {
    static const std::map<std::string, void (*)(const std::string&, const std::string&)> targets = {
        {"language", fuzzLanguage}, {"record", fuzzRecord},       {"schema", fuzzSchema},
        {"sheet", fuzzSheet},       {"workbook", fuzzWorkbook},   {"map", fuzzMap},
        {"bundle", fuzzBundle},     {"recording", fuzzRecording}, {"save", fuzzSave},
        {"results", fuzzResults},   {"aseprite", fuzzAseprite},   {"asset", fuzzAsset},
        {"link", fuzzLink}};
    const std::size_t end = input.find('\n');
    const std::size_t space = std::min(input.find(' '), end);
    const auto target = targets.find(input.substr(0, space));
    if (end == std::string::npos || target == targets.end()) {
        return false;
    }
    target->second(space == end ? "" : input.substr(space + 1, end - space - 1),
                   input.substr(end + 1));
    return true;
}

} // namespace playbench::tests
