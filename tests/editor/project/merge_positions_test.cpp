#include "editor/merge/recovery.h"
#include "editor/merge/resolution.h"
#include "editor/project/strings.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

using editor::Choice;

/// JSON with bare keys and single quotes, which is easier to read in a table.
Json tableJson(QString text) {
    static const QRegularExpression key("([{,] ?)([a-z_]+):");
    return Json::parse(text.replace(key, "\\1'\\2':").replace('\'', '"').toStdString());
}

/// With a note of each conflict. A null base is a file that both sides made.
Json mergedAs(const std::string& type, const Json& base, const Json& ours, const Json& theirs) {
    return *editor::mergeValues(
        base.is_null() ? nullptr : &base, &ours, &theirs,
        [](const editor::Conflict& /*conflict*/) { return editor::Side::Undecided; },
        {type, &survivors().schemaOf(type)});
}

Project withRecord(const Project& project, const std::string& name, const Json& value) {
    return withFile(project, name, value.dump().c_str());
}

Project resolvedAs(const Project& project, Choice choice) {
    std::vector<editor::Decision> decisions;
    for (const editor::NotedConflict& noted : conflictsIn(project)) {
        decisions.push_back({noted, choice});
    }
    return after(project, resolveConflicts(project, decisions));
}

constexpr auto stops = "";

/// A row of the table. The versions are the record's fields, without the braces.
void mergeRow(const char* name, const QString& type, const QStringList& versions) {
    QTest::newRow(name) << type << versions;
}

void listRow(const char* name, const QString& type, const QString& field, QStringList versions) {
    for (QString& version : versions) {
        version = version.isEmpty() ? "" : field + ":[" + version + "]";
    }
    mergeRow(name, type, versions);
}

void addListRows() {
    const auto waves = [](const char* name, const QStringList& versions) {
        listRow(name, "wave_tables", "waves", versions);
    };
    waves("a wave added and one dropped",
          {"{n:10},{n:20},{n:30}", "{n:5},{n:10},{n:20}", "{n:10},{n:20,b:1},{n:30}", stops});
    waves("the same in the editor", {"{n:10},{n:20},{n:30}", "{id:'a',n:5},{n:10},{n:20}",
                                     "{n:10},{n:20,b:1},{n:30}", "{id:'a',n:5},{n:10},{n:20,b:1}"});
    waves("one of two equal waves removed", {"{n:1},{n:1}", "{n:1}", "{n:1},{n:1,b:1}", stops});
    waves("two waves swapped and changed",
          {"{n:1,m:1,k:1},{n:2,m:2,k:1}", "{n:2,m:2,k:5},{n:1,m:1,k:6}",
           "{n:1,m:1,k:1,b:1},{n:2,m:2,k:1}", stops});
    waves("a wave replaced", {"{n:1,m:1}", "{n:7,m:8}", "{n:1,m:1,b:1}", stops});
    waves("moves in different parts", {"{n:1},{n:2},{n:3},{n:4}", "{n:2},{n:1},{n:3},{n:4}",
                                       "{n:1},{n:2},{n:4},{n:3}", "{n:2},{n:1},{n:4},{n:3}"});
    waves("a wave between two that are parted",
          {"{n:1},{n:2},{n:3}", "{n:2},{n:3},{n:1}", "{n:1},{id:'a'},{n:2},{n:3}", stops});
    listRow("two brackets for one wave", "shops", "brackets",
            {"{from_wave:1}", "{from_wave:1},{from_wave:5,odds:{a:1}}",
             "{from_wave:1},{from_wave:5,odds:{b:1}}", stops});
    listRow("brackets stay sorted", "shops", "brackets",
            {"{from_wave:1}", "{from_wave:1},{from_wave:8}", "{from_wave:1},{from_wave:5}",
             "{from_wave:1},{from_wave:5},{from_wave:8}"});
    listRow("two fields of a new tile", "tilesets", "tiles",
            {"{index:1}", "{index:1},{index:4,solid:true}", "{index:1},{index:4,name:'a'}",
             "{index:1},{index:4,name:'a',solid:true}"});
    listRow("two translations of a text", "languages", "strings",
            {"{key:'A',text:'a'}", "{key:'B',text:'x'},{key:'A',text:'a'}",
             "{key:'A',text:'a'},{key:'B',text:'y'}", stops});
    listRow("a translation whose key moved", "languages", "strings",
            {"{key:'A',source:'s',text:'a'}", "{key:'B',source:'s',text:'a'}",
             "{key:'A',source:'s',text:'b'}", "{key:'B',source:'s',text:'b'}"});
    mergeRow("first entries", "enemies",
             {"name:'a'", "triggers:[{on:'hurt'}]", "triggers:[{on:'death'}]", "*"});
    mergeRow("a list emptied and added to", "enemies",
             {"tags:['a']", "scale:2", "tags:['a','b']", "scale:2,tags:['b']"});
    mergeRow("an inherited list", "enemies",
             {"extends:'a'", "extends:'a',tags:['x']", "extends:'a',tags:['y']", stops});
    mergeRow("an inherited list with ids", "dialogues",
             {"extends:'a'", "extends:'a',lines:[{id:'x'}]",
              "extends:'a',lines:[{id:'x'},{id:'y'}]", stops});
    mergeRow("an inherited map", "characters",
             {"extends:'a'", "extends:'a',stats:{a:1}", "extends:'a',stats:{b:1}", stops});
    mergeRow("a list with a default", "modes",
             {"name:'a'", "name:'a',hud:['health','dash','gold']",
              "name:'a',hud:['health','gold','xp']", "name:'a',hud:['health','gold']"});
    mergeRow("one file made twice", "enemies",
             {"", "name:'Bat',scale:2", "name:'Bat',radius:5", stops});
    mergeRow("one language made twice", "languages",
             {"", "strings:[{key:'A',text:'a'}]", "strings:[{key:'B',text:'b'}]", "*"});
}

void addDialogueRows() {
    const auto lines = [](const char* name, const QStringList& versions) {
        listRow(name, "dialogues", "lines", versions);
    };
    lines("a jump follows its line",
          {"{text:'a'},{text:'b'},{text:'c'}", "{text:'n'},{text:'a'},{text:'b'},{text:'c'}",
           "{text:'a',next:2},{text:'b'},{text:'c'}",
           "{text:'n'},{text:'a',next:3},{text:'b'},{text:'c'}"});
    lines("both renumber a jump",
          {"{text:'a',next:2},{text:'b'},{text:'c'}",
           "{text:'n'},{text:'a',next:3},{text:'b'},{text:'c'}",
           "{text:'a',next:3},{text:'b'},{text:'m'},{text:'c'}",
           "{text:'n'},{text:'a',next:4},{text:'b'},{text:'m'},{text:'c'}"});
    lines("a jump to a removed line", {"{text:'a'},{text:'b'},{text:'c'}", "{text:'a'},{text:'c'}",
                                       "{text:'a',next:1},{text:'b'},{text:'c'}", stops});
    lines("the same by id", {"{text:'a'},{id:'b',text:'b'}", "{text:'a'}",
                             "{text:'a',next:'b'},{id:'b',text:'b'}", stops});
    lines("a jump follows a new id",
          {"{text:'a'},{id:'b',text:'b'}", "{text:'a'},{id:'bye',text:'b'}",
           "{text:'a',next:'b'},{id:'b',text:'b'}", "{text:'a',next:'bye'},{id:'bye',text:'b'}"});
    lines("a line after what now ends",
          {"{text:'a'}", "{text:'a',next:'end'}", "{text:'a'},{text:'b'}", stops});
}

void addLevelRows() {
    const auto level = [](const QString& frame, const QString& rows, const QString& entities = "") {
        return frame + ",layers:[{kind:'tiles',rows:[" + rows + "]},{kind:'entities',entities:[" +
               entities + "]}]";
    };
    const QString small = "width:2,height:2";
    const QString plain = level(small, "'1 2','3 4'");
    const QString wider = level("width:3,height:2", "'. 1 2','. 3 4'");
    const auto row = [](const char* name, const QStringList& versions) {
        mergeRow(name, "levels", versions);
    };
    row("two cells of a row", {plain, level(small, "'7 2','3 4'"), level(small, "'1 8','3 4'"),
                               level(small, "'7 8','3 4'")});
    row("one cell twice", {plain, level(small, "'7 2','3 4'"), level(small, "'8 2','3 4'"), stops});
    row("a cell and an entity move with a resize",
        {plain, wider, level(small, "'1 2','3 9'", "{x:10,y:60}"),
         level("width:3,height:2", "'. 1 2','. 3 9'", "{x:60,y:60}")});
    row("wider and higher", {plain, wider, level("width:2,height:3", "'5 .','1 2','3 4'"),
                             level("width:3,height:3", "'. 5 .','. 1 2','. 3 4'")});
    row("wider on opposite sides",
        {plain, wider, level("width:3,height:2", "'1 2 .','3 4 .'"), stops});
    row("a cell that is cut off",
        {plain, level("width:2,height:1", "'3 4'"), level(small, "'9 2','3 4'"), stops});
    row("an entity that is cut off", {plain, level("width:2,height:1", "'3 4'"),
                                      level(small, "'1 2','3 4'", "{x:5,y:5}"), stops});
    row("a resize that leaves no clue",
        {level(small, "'1 1','1 1'"), level("width:3,height:2", "'1 1 1','1 1 1'"),
         level(small, "'1 7','1 1'"), stops});
    row("grown on one side and cut on the other",
        {level("width:4,height:2", "'1 2 3 4','5 6 7 8'"),
         level("width:4,height:2", "'. 1 2 3','. 5 6 7'"),
         level("width:4,height:2", "'1 2 3 4','5 6 7 8'", "{x:5,y:5}"), stops});
    const QString lower = "'3 4','5 6','7 8','9 10','11 12'";
    row("a row put in halfway", {level("width:2,height:6", "'1 2'," + lower),
                                 level("width:2,height:7", "'1 2',''," + lower),
                                 level("width:2,height:6", "'. 2'," + lower), stops});
    const QString fine = small + ",tile_size:20";
    row("an entity follows the tile size",
        {level(small, "'1 2','3 4'", "{id:'a',x:50,y:0}"),
         level(fine, "'1 2','3 4'", "{id:'a',x:20,y:0}"),
         level(small, "'1 2','3 4'", "{id:'a',x:50,y:0},{x:75,y:25}"),
         level(fine, "'1 2','3 4'", "{id:'a',x:20,y:0},{x:30,y:10}")});
    row("a tile size that entities did not follow",
        {level(small, "'1'", "{id:'a',x:50,y:0}"), level(fine, "'1'", "{id:'a',x:50,y:0}"),
         level(small, "'1'", "{id:'a',x:50,y:0},{x:75,y:25}"), stops});
    const QString two = small + ",tilesets:['a','b']";
    const QString swapped = small + ",tilesets:['b','a']";
    row("tiles keep their tileset", {level(two, "'1 1:1'"), level(swapped, "'1:1 1'"),
                                     level(two, "'1 1:1','5h'", "{tile:'1:3'}"),
                                     level(swapped, "'1:1 1','1:5h .'", "{tile:'3'}")});
    row("a tile of a removed tileset",
        {level(two, "'1'"), level(small + ",tilesets:['a']", "'1'"), level(two, "'1 1:5'"), stops});
    const auto shape = [&](const QString& points) {
        return level(small, "", "{id:'a',points:[" + points + "]}");
    };
    const QString corners = "{x:0,y:0},{x:9,y:1},{x:8,y:7},{x:2,y:6}";
    row("two corners of a shape", {shape(corners), shape("{x:3,y:3},{x:9,y:1},{x:8,y:7},{x:2,y:6}"),
                                   shape("{x:0,y:0},{x:9,y:1},{x:5,y:5},{x:2,y:6}"),
                                   shape("{x:3,y:3},{x:9,y:1},{x:5,y:5},{x:2,y:6}")});
    row("a corner of a flipped shape",
        {shape(corners), shape("{x:0,y:0},{x:-9,y:1},{x:-8,y:7},{x:-2,y:6}"),
         shape(corners + ",{x:1,y:3}"), stops});
}

class MergePositionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMergeIsRightOrStopsInBothDirections_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QStringList>("versions");
        addListRows();
        addDialogueRows();
        addLevelRows();
    }

    /// The result "*" stands for ours with their entries added to its one list, in either order.
    void aMergeIsRightOrStopsInBothDirections() {
        const QFETCH(QString, type);
        const QFETCH(QStringList, versions);
        const auto version = [&](int index) {
            return versions[index].isEmpty() ? Json() : tableJson("{" + versions[index] + "}");
        };
        for (const int side : {1, 2}) {
            const Json merged =
                mergedAs(type.toStdString(), version(0), version(side), version(3 - side));
            if (versions[3] == stops) {
                QVERIFY2(!editor::conflictsIn(merged).empty(), merged.dump().c_str());
            } else if (versions[3] == "*") {
                Json expected = version(side);
                expected.front().push_back(version(3 - side).front().front());
                QCOMPARE(merged, expected);
            } else {
                QCOMPARE(merged, version(3));
            }
        }
    }

    void twoNewBranchesOfADialogueDoNotRunIntoEachOther() {
        const auto talk = [](const QString& lines) { return tableJson("{lines:[" + lines + "]}"); };
        QCOMPARE(mergedAs("dialogues", talk("{text:'a',next:'end'}"),
                          talk("{text:'a',next:'end'},{id:'y'}"),
                          talk("{text:'a',next:'end'},{id:'z'}")),
                 talk("{text:'a',next:'end'},{id:'y',next:'end'},{id:'z'}"));
    }

    void aLongListMergesAsAShortOneDoes() {
        Json base = Json::array();
        for (int line = 0; line < 3000; ++line) {
            base.push_back({{"speaker", "Guard"}, {"text", "Line " + std::to_string(line)}});
        }
        const auto changed = [&](int place, const char* field, const std::string& text) {
            Json lines = base;
            lines[500][field] = text;
            lines.insert(lines.end() - place, Json{{"text", "Late " + text}});
            lines.insert(lines.begin() + place, Json{{"text", "Early " + text}});
            return Json{{"lines", lines}};
        };
        const Json ours = changed(1, "text", "Ours");
        const auto conflicts = editor::conflictsIn(
            mergedAs("dialogues", {{"lines", base}}, ours, changed(3, "text", "Theirs")));
        QCOMPARE(conflicts.size(), 1U);
        QCOMPARE(conflicts[0].conflict.place.pointer, "/lines/502/text");
        QCOMPARE(mergedAs("dialogues", {{"lines", base}}, ours,
                          changed(3, "speaker", "Cook"))["lines"][502],
                 tableJson("{speaker:'Cook',text:'Ours'}"));
    }

    void aNotedConflictIsOneErrorAndStaysWithItsEntry() {
        const auto table = [](const QString& waves) {
            return tableJson("{waves:[" + waves + "]}");
        };
        const auto withSize = [](int size) {
            return valueIn(
                with(survivors(), "wave_tables/main/waves/2/group_size", std::to_string(size)),
                "wave_tables/main");
        };
        Project project =
            withRecord(survivors(), "wave_tables/main",
                       mergedAs("wave_tables", withSize(4), withSize(5), withSize(6)));
        PLAYBENCH_CONTAINS(
            problemsOf(project),
            "error: A merge left a conflict in waves.2.group_size: ours 5, theirs 6, base 4.");
        QCOMPARE(editor::Analysis(project).count(editor::Severity::Error), 1U);
        project = after(project, removeField(project, {"wave_tables", "main"}, "/waves/0"));
        QCOMPARE(valueIn(resolvedAs(project, Choice::Theirs), "wave_tables/main/waves/1"),
                 withSize(6)["waves"][2]);
        project = with(project, "wave_tables/main/waves/1/group_size", "9");
        QCOMPARE(valueIn(resolvedAs(project, Choice::Present), "wave_tables/main/waves/1"),
                 withSize(9)["waves"][2]);

        project =
            withRecord(survivors(), "wave_tables/main",
                       mergedAs("wave_tables", table("{id:'a'},{id:'b'},{id:'c'}"),
                                table("{id:'c'}"), table("{id:'a',n:1},{id:'b',n:2},{id:'c'}")));
        QCOMPARE(valueIn(resolvedAs(project, Choice::Ours), "wave_tables/main"), table("{id:'c'}"));
        QCOMPARE(valueIn(resolvedAs(project, Choice::Theirs), "wave_tables/main"),
                 table("{id:'a',n:1},{id:'b',n:2},{id:'c'}"));
    }

    void aRowThatHasChangedSinceTheMergeCannotBeReplaced() {
        const auto level = [](const QString& row) {
            return tableJson("{layers:[{kind:'tiles',rows:['" + row + "']}]}");
        };
        const Project project =
            withRecord(survivors(), "levels/cave",
                       mergedAs("levels", level("1 1 1"), level("2 5 1"), level("3 1 6")));
        QCOMPARE(valueIn(resolvedAs(project, Choice::Theirs), "levels/cave"), level("3 5 6"));
        const Project repainted = with(project, "levels/cave/layers/0/rows/0", "\"9\"");
        PLAYBENCH_CONTAINS(failureOf(resolveConflicts(
                               repainted, {{conflictsIn(repainted).at(0), Choice::Theirs}})),
                           "has changed since the merge");
    }

    void aBaseWithAConflictSettlesNothing() {
        const auto rat = [](int health) { return Json{{"max_health", health}}; };
        const Json base = mergedAs("enemies", rat(10), rat(20), rat(30));
        QCOMPARE(editor::conflictsIn(mergedAs("enemies", base, rat(20), rat(30))).size(), 1U);
        QCOMPARE(mergedAs("enemies", base, rat(30), rat(30)), rat(30));
        // Here the conflict was committed, and only they have settled it.
        QCOMPARE(mergedAs("enemies", base, base, rat(30)), rat(30));
    }

    void aTranslationByPositionStaysWithItsTextWhoeverMergedTheFiles() {
        const Project project = withRecord(
            withRecord(survivors(), "dialogues/elder",
                       tableJson("{lines:[{text:'Hello'},{text:'East'},{id:'bye',text:'Bye'}]}")),
            "languages/fr",
            tableJson("{strings:[{key:'dialogues/elder/lines/0/text',source:'East',text:'Est'},"
                      "{key:'dialogues/elder/lines/1/text',source:'Bye',text:'Adieu'}]}"));
        QCOMPARE(
            stringsIn(editor::ResolvedProject(project), "fr"),
            tableJson(
                "{'dialogues/elder/lines/1/text':'Est','dialogues/elder/lines/bye/text':'Adieu'}"));
    }

    void aFactorFollowsItsWave() {
        const auto table = [](const QString& fields) {
            return withRecord(survivors(), "wave_tables/a", tableJson("{" + fields + "}"));
        };
        const Project ours = table("waves:[{total:7},{total:1},{total:2}]");
        const Project merged = ours.with(
            editor::mergeProjects(table("waves:[{total:1},{total:2}]"), ours,
                                  table("waves:[{total:1},{total:2}],multiply:{'waves.1.total':2}"),
                                  [](const editor::Conflict&) { return editor::Side::Undecided; }));
        QCOMPARE(valueIn(merged, "wave_tables/a/multiply"), tableJson("{'waves.2.total':2}"));
    }

    void recoveredEditsFollowWhatGitHasMovedSince() {
        const auto withQuest = [](const QString& objectives) {
            return withRecord(survivors(), "quests/hunt",
                              tableJson("{objectives:[" + objectives + "]}"));
        };
        const Project saved = withQuest("{description:'rats'}");
        const Project edited = with(saved, "enemies/walker/triggers",
                                    tableJson("[{action:'progress:hunt.0'}]").dump());
        const Project pulled = withQuest("{description:'bats'},{description:'rats'}");
        const Project restored = pulled.with(
            editor::restoreEdits(pulled, editsToKeep(saved, edited),
                                 [](const editor::Conflict&) { return editor::Side::Undecided; }));
        QCOMPARE(valueIn(restored, "enemies/walker/triggers"),
                 tableJson("[{action:'progress:hunt.1'}]"));
        QCOMPARE(valueIn(restored, "quests/hunt"), valueIn(pulled, "quests/hunt"));
    }
};

const Suite<MergePositionsTest> mergePositionsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "merge_positions_test.moc"
