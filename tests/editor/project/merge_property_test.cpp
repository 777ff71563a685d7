#include "editor/dialogue/manuscript.h"
#include "editor/levels/entity_edits.h"
#include "editor/levels/layer_edits.h"
#include "editor/levels/tile_draft.h"
#include "editor/levels/tileset_edits.h"
#include "editor/merge/merge.h"
#include "editor/project/strings.h"
#include "editor/project/text/record_text.h"
#include "runtime/content/translation.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace playbench::tests::teammates {
namespace {

using content::Cell;
using editor::RecordKey;
using editor::dialogue::Manuscript;
using editor::dialogue::Row;

const RecordKey waves = {"wave_tables", "main"};
const RecordKey talk = {"dialogues", "talk"};
const RecordKey french = {"languages", "fr"};
const RecordKey quest = {"quests", "hunt"};
const RecordKey rat = {"enemies", "rat"};
const RecordKey arena = {"levels", "arena"};
const RecordKey rock = {"tilesets", "rock"};

/// Written by hand, so nothing has an id and jumps go by position. Each entry has one field that
/// nobody edits, by which the test knows it and the merge does not.
Project startingProject() {
    const std::map<RecordKey, const char*> files = {
        {RecordKey::project(), R"({"format": 1, "name": "Game"})"},
        {rat, R"({"name": "Rat", "max_health": 10})"},
        {{"enemies", "bat"}, R"({"name": "Bat"})"},
        {waves, R"({"waves": [{"max_alive": 1, "group_size": 2}, {"max_alive": 2, "group_size": 2},
            {"max_alive": 3, "group_size": 3}, {"max_alive": 4, "group_size": 4},
            {"max_alive": 5, "group_size": 4}]})"},
        {talk, R"({"lines": [
            {"speaker": "a", "text": "Help me.", "choices": [{"text": "yes"}, {"text": "no", "next": 3}]},
            {"speaker": "b", "text": "Go east."}, {"speaker": "c", "text": "Take this.", "next": "end"},
            {"speaker": "d", "text": "A pity."}, {"speaker": "e", "text": "Farewell."}]})"},
        {french, R"({"name": "French", "strings": [
            {"key": "dialogues/talk/lines/1/text", "source": "Go east.", "text": "Va."}]})"},
        {quest,
         R"({"title": "Hunt", "objectives": [{"description": "rats"}, {"description": "bats"}]})"},
        {rock, R"({"name": "Rock", "tiles": [{"index": 1, "name": "one"}]})"},
        {arena,
         R"({"name": "Arena", "width": 6, "height": 5, "tilesets": ["rock", "ice"], "layers": [
            {"kind": "tiles", "rows": ["1 1 1 1 1 1", "1 2 3 1 1 1", "1 1 1:4 5 1 1", "1 6 1 1 1:7 1"]},
            {"kind": "tiles", "name": "Decor", "rows": ["", ". . 9"]},
            {"kind": "entities", "entities": [{"name": "p", "x": 75, "y": 75}, {"name": "q", "x": 175, "y": 125}]}]})"}};
    std::vector<editor::RecordPtr> records;
    records.reserve(files.size());
    for (const auto& [key, text] : files) {
        records.push_back(editor::readRecord(key, text));
    }
    return Project(records);
}

Json listIn(const Project& project, const RecordKey& key, const std::string& field) {
    return project.find(key)->value->value(field, Json::array());
}

/// Someone who edits a copy of the project with the editor's own operations.
class Teammate {
public:
    Teammate(Project start, QRandomGenerator& random, int firstNumber)
        : project(std::move(start)), random_(random), number_(firstNumber) {}

    void edit(int topic) {
        constexpr std::array topics = {&Teammate::editRecords, &Teammate::editWaves,
                                       &Teammate::editTalk, &Teammate::editQuest,
                                       &Teammate::editLevel};
        ++number_;
        (this->*topics.at(topic))();
    }

    Project project;
    /// How far resizing has moved the level's contents.
    Cell shift;

private:
    int below(std::size_t count) { return random_.bounded(static_cast<int>(count)); }
    std::string word() const { return "n" + std::to_string(number_); }
    void apply(const editor::Edit& edit) { project = after(project, edit); }
    void apply(const Result<editor::SpliceSet>& edit) {
        project = project.with(std::array{patchFor(project, must(edit))});
    }

    void editRecords() {
        const RecordKey bat = {"enemies", "bat"};
        const std::array fields = {"/max_health", "/radius", "/scale"};
        if (const int choice = below(6); choice == 0) {
            apply(createRecord(project, {"enemies", word()}));
        } else if (choice == 1 && project.find(bat)) {
            apply(deleteRecord(project, bat));
        } else if (choice == 2) {
            apply(changeTile(project, rock, below(3),
                             {{below(2) == 0 ? "name" : "terrain", word()}}));
        } else {
            apply(setField(project, below(2) == 0 && project.find(bat) ? bat : rat,
                           fields.at(below(3)), number_));
        }
    }

    void editWaves() {
        const std::size_t count = listIn(project, waves, "waves").size();
        const std::string wave = "/waves/" + std::to_string(below(count));
        if (const int choice = below(7); choice == 0) {
            apply(insertEntry(project, waves, "/waves", below(count + 1),
                              {{"max_alive", number_}, {"group_size", 2}}));
        } else if (choice == 1 && count > 1) {
            apply(removeField(project, waves, wave));
        } else if (choice == 2) {
            apply(moveEntry(project, waves, wave, below(count)));
        } else {
            apply(setField(project, waves, wave + (choice % 2 == 0 ? "/group_size" : "/duration"),
                           1 + below(5)));
        }
    }

    void editTalk() {
        const int count = static_cast<int>(listIn(project, talk, "lines").size());
        const Row line = {below(count)};
        const int choice = below(9);
        if (choice >= 7) {
            return translate(line);
        }
        Manuscript script = must(Manuscript::open(project, talk));
        if (choice == 0 || choice == 1) {
            const Row added = choice == 0 ? script.insert({below(count + 1)}) : script.branch(line);
            script.set(added, "speaker", word());
            script.set(added, "text", "Said by " + word());
        } else if (choice == 2 && count > 1) {
            script.remove(line);
        } else if (choice == 3) {
            script.move(line, below(2) * 2 - 1);
        } else if (choice == 4) {
            script.jump(script.insert({line.line, 0}, word()), below(count));
        } else if (choice == 5) {
            script.set(line, "text", "Reworded as " + word());
        } else {
            // As the inspector or a sheet writes a jump.
            return apply(setField(project, talk, line.pointer() + "/next", below(count)));
        }
        apply(script.finish("write", line));
    }

    void translate(Row line) {
        const JsonPtr record = project.find(talk)->value;
        const std::string key =
            content::stringKey({talk.type, talk.id, record}, line.pointer() + "/text");
        const Json strings = listIn(project, french, "strings");
        const auto known =
            std::ranges::find_if(strings, [&](const Json& one) { return one["key"] == key; });
        const Json entry = {{"key", key},
                            {"source", *findValue(*record, line.pointer() + "/text")},
                            {"text", word()}};
        apply(known == strings.end()
                  ? insertEntry(project, french, "/strings", strings.size(), entry)
                  : setField(project, french, "/strings/" + std::to_string(known - strings.begin()),
                             entry));
    }

    void editQuest() {
        const Json objectives = listIn(project, quest, "objectives");
        const int place = below(objectives.size());
        if (const int choice = below(5); choice == 0) {
            apply(insertEntry(project, quest, "/objectives", place, {{"description", word()}}));
        } else if (choice == 1) {
            apply(moveEntry(project, quest, "/objectives/0", place));
        } else if (choice == 2 && objectives.size() > 1 &&
                   listIn(project, rat, "triggers").empty()) {
            apply(removeField(project, quest, "/objectives/" + std::to_string(place)));
        } else {
            const std::string name = objectives[place].value("id", std::to_string(place));
            apply(insertEntry(
                project, rat, "/triggers", 0,
                {{"on", "death"}, {"every", number_}, {"action", "progress:hunt." + name}}));
        }
    }

    /// The entities stay on their cells.
    void doubleTileSize(const editor::Level& level) {
        apply(setField(project, arena, "/tile_size", static_cast<int>(2 * level.cellSize.x)));
        int index = 0;
        for (const editor::Entity& entity : level.layers[2].entities) {
            const std::string pointer = editor::entityPointer(2, index++);
            apply(setField(project, arena, pointer + "/x", 2 * entity.area.corner.x));
            apply(setField(project, arena, pointer + "/y", 2 * entity.area.corner.y));
        }
    }

    void editLevel() {
        const editor::Level level = levelIn(project);
        const Cell cell = {below(level.size.x), below(level.size.y)};
        const Vec2 spot = level.cornerOf(cell) + level.cellSize * 0.5F;
        if (const int choice = below(14); choice < 4 && std::min(level.size.x, level.size.y) > 1) {
            const Cell growth = {below(2) * (below(5) - 1), below(2) * (below(5) - 1)};
            const Cell moved = {growth.x * below(3) / 2, growth.y * below(3) / 2};
            apply(resizeLevel(project, level, level.size + growth, moved));
            shift = shift + moved;
        } else if (choice == 4) {
            apply(moveEntry(project, arena, "/tilesets/0", 1));
        } else if (choice == 5) {
            doubleTileSize(level);
        } else if (choice == 6) {
            apply(addEntities(level, 2, {Json{{"name", word()}, {"x", spot.x}, {"y", spot.y}}}));
        } else if (choice == 7) {
            Json entity = *level.layers[2].entities[0].value;
            entity.update({{"x", spot.x}, {"y", spot.y}});
            apply(replaceEntities(level, 2, {0}, {entity}, "move"));
        } else {
            const std::array sets = {"rock", "ice", "sand", "moss"};
            editor::TileDraft draft(level, below(2));
            draft.paint({cell}, {{1, 1}, {content::Tile::of(0, number_)}, {sets.at(below(4))}},
                        cell);
            draft.erase(choice == 8 ? std::vector{cell + Cell{1, 0}} : std::vector<Cell>());
            apply(draft.finish("paint"));
        }
    }

    QRandomGenerator& random_;
    int number_;
};

/// What a project says, with nothing named by its position.
using Meaning = std::map<std::string, Json>;

void addFields(Meaning& meaning, const std::string& name, const Json& object) {
    for (const auto& field : object.items()) {
        if (!field.value().is_structured() && field.key() != "id" && field.key() != "next") {
            meaning[name + " " + field.key()] = field.value();
        }
    }
}

void addTalk(Meaning& meaning, const Project& project) {
    const JsonPtr record = project.find(talk)->value;
    const editor::dialogue::Flow flow((*record)["lines"]);
    for (const Row row : flow.rows()) {
        const std::string name = row.isChoice() ? "choice " + textOf(flow[row], "text")
                                                : "line " + textOf(flow[row], "speaker");
        addFields(meaning, name, flow[row]);
        if (const auto target = flow.jumpOf(row)) {
            meaning[name + " jump"] = *target >= 0 ? flow[Row{*target}]["speaker"] : Json(*target);
        }
        const std::string key =
            content::stringKey({talk.type, talk.id, record}, row.pointer() + "/text");
        for (const Json& entry : listIn(project, french, "strings")) {
            if (entry["key"] == key) {
                meaning[name + " French"] = entry["text"];
            }
        }
    }
}

void addLevel(Meaning& meaning, const Project& project, Cell shift) {
    const editor::Level level = levelIn(project);
    for (const int layer : {0, 1}) {
        for (const Cell cell : level.bounds().cells()) {
            if (const content::Tile tile = level.layers[layer].tiles.at(cell)) {
                meaning["cell " + Json({layer, cell.x - shift.x, cell.y - shift.y}).dump()] = {
                    level.tilesets.at(tile.set()), tile.index()};
            }
        }
    }
    for (const editor::Entity& entity : level.layers[2].entities) {
        const std::string name = "entity " + textOf(*entity.value, "name");
        meaning[name + " x"] =
            entity.area.corner.x / level.cellSize.x - static_cast<float>(shift.x);
        meaning[name + " y"] =
            entity.area.corner.y / level.cellSize.y - static_cast<float>(shift.y);
    }
}

Meaning meaningOf(const Project& project, Cell shift) {
    Meaning meaning;
    for (const editor::RecordPtr& enemy : project.records("enemies")) {
        addFields(meaning, "enemy " + enemy->key.id, *enemy->value);
    }
    for (const Json& wave : listIn(project, waves, "waves")) {
        addFields(meaning, "wave " + wave["max_alive"].dump(), wave);
    }
    for (const Json& tile : listIn(project, rock, "tiles")) {
        addFields(meaning, "tile " + tile["index"].dump(), tile);
    }
    const Json objectives = listIn(project, quest, "objectives");
    for (std::size_t place = 0; place < objectives.size(); ++place) {
        meaning["objective " + textOf(objectives[place], "description")] = true;
        for (const Json& trigger : listIn(project, rat, "triggers")) {
            if (trigger["action"] ==
                "progress:hunt." + objectives[place].value("id", std::to_string(place))) {
                meaning["trigger " + trigger["every"].dump()] = objectives[place]["description"];
            }
        }
    }
    addTalk(meaning, project);
    addLevel(meaning, project, shift);
    return meaning;
}

/// The first thing that the merge says otherwise than the side that changed it; empty if none.
std::string firstLoss(const std::array<Meaning, 4>& meanings) {
    const auto& [base, ours, theirs, merged] = meanings;
    const auto valueOf = [](const Meaning& meaning, const std::string& name) {
        return meaning.contains(name) ? meaning.at(name) : Json();
    };
    for (const Meaning& meaning : meanings) {
        for (const auto& [name, any] : meaning) {
            const Json& old = valueOf(base, name);
            const Json& expected = valueOf(valueOf(ours, name) != old ? ours : theirs, name);
            const bool isDisputed =
                valueOf(theirs, name) != old && valueOf(theirs, name) != expected;
            const std::string text = name.substr(0, name.rfind(' ')) + " text";
            // A new line may need a jump to go where it ran on to, and a removed one needs no
            // translation.
            // A trigger may have lost its objective on its own side.
            const bool isHarmless =
                (name.ends_with(" jump") && expected.is_null() && !base.contains(text)) ||
                (name.ends_with(" French") && !merged.contains(text)) ||
                (name.starts_with("trigger") && expected.is_null());
            if (!isHarmless && (isDisputed || valueOf(merged, name) != expected)) {
                return name + " is " + valueOf(merged, name).dump() + ", not " + expected.dump();
            }
        }
    }
    return "";
}

/// Two waves or lines that one side put in another order must be in that order.
bool keepsOrder(const std::array<const Project*, 4>& projects, const RecordKey& key,
                const char* list, const char* tag) {
    std::array<std::map<Json, int>, 4> places;
    for (std::size_t version = 0; version < places.size(); ++version) {
        int place = 0;
        for (const Json& entry : listIn(*projects[version], key, list)) {
            places[version][entry[tag]] = place++;
        }
    }
    std::vector<Json> kept;
    for (const auto& [name, place] : places[0]) {
        if (std::ranges::all_of(places, [&](const auto& one) { return one.contains(name); })) {
            kept.push_back(name);
        }
    }
    for (const Json& first : kept) {
        for (const Json& second : kept) {
            const auto isBefore = [&](std::size_t version) {
                return places[version][first] < places[version][second];
            };
            if (isBefore(3) != isBefore(isBefore(1) != isBefore(0) ? 1 : 2)) {
                return false;
            }
        }
    }
    return true;
}

/// What is wrong with the merge; no value if it stopped.
std::optional<std::string> faultOfMerge(const Project& base, const Teammate& ours,
                                        const Teammate& theirs) {
    bool hasStopped = false;
    const Project merged = ours.project.with(
        editor::mergeProjects(base, ours.project, theirs.project, [&](const editor::Conflict&) {
            hasStopped = true;
            return editor::Side::Undecided;
        }));
    if (hasStopped) {
        return std::nullopt;
    }
    const std::array projects = {&base, &ours.project, &theirs.project, &merged};
    if (!keepsOrder(projects, waves, "waves", "max_alive") ||
        !keepsOrder(projects, talk, "lines", "speaker")) {
        return "an order is lost";
    }
    const Cell shift = {ours.shift.x != 0 ? ours.shift.x : theirs.shift.x,
                        ours.shift.y != 0 ? ours.shift.y : theirs.shift.y};
    return firstLoss({meaningOf(base, {}), meaningOf(ours.project, ours.shift),
                      meaningOf(theirs.project, theirs.shift), meaningOf(merged, shift)});
}

std::string changesOf(const Project& base, const Teammate& teammate) {
    std::string text;
    for (const editor::Patch& patch : patchesBetween(base, teammate.project)) {
        text += patch.key.name() + " " + (patch.after ? patch.after->value->dump() : "") + "\n";
    }
    return text;
}

class MergePropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMergeKeepsTheMeaningOfBothSidesOrStops_data() {
        QTest::addColumn<int>("topic");
        int topic = 0;
        for (const char* name : {"records", "waves", "dialogue", "quest", "level", "everything"}) {
            QTest::newRow(name) << topic++;
        }
    }

    void aMergeKeepsTheMeaningOfBothSidesOrStops() {
        constexpr int everything = 5;
        const QFETCH(int, topic);
        const int rounds = std::max(300, qEnvironmentVariableIntValue("PLAYBENCH_MERGE_ROUNDS"));
        const Project base = startingProject();
        int clean = 0;
        for (int seed = 0; seed < rounds; ++seed) {
            QRandomGenerator random(seed * 10 + topic);
            std::array team = {Teammate(base, random, 100), Teammate(base, random, 200)};
            for (Teammate& teammate : team) {
                for (int left = 1 + random.bounded(topic == everything ? 6 : 3); left > 0; --left) {
                    teammate.edit(topic == everything ? random.bounded(everything) : topic);
                }
            }
            for (const std::size_t side : {0, 1}) {
                const auto fault = faultOfMerge(base, team.at(side), team.at(1 - side));
                if (fault && !fault->empty()) {
                    qInfo("%s", changesOf(base, team.at(side)).c_str());
                    qInfo("%s", changesOf(base, team.at(1 - side)).c_str());
                    QFAIL(("Seed " + std::to_string(seed) + ": " + *fault).c_str());
                }
                clean += fault ? 1 : 0;
            }
        }
        qInfo("%d of %d merges were clean.", clean, 2 * rounds);
        QVERIFY(clean > rounds);
    }
};

const Suite<MergePropertyTest> mergePropertySuite(__FILE__);

} // namespace
} // namespace playbench::tests::teammates

#include "merge_property_test.moc"
