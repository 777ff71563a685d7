#include "editor/merge/merge.h"
#include "editor/project/compare/difference.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace playbench::tests {
namespace {

/// JSON with bare keys and single quotes, which is easier to read in a table.
Json parse(QString text) {
    return Json::parse(
        text.replace(QRegularExpression("(\\w+):"), "'\\1':").replace('\'', '"').toStdString());
}

struct Merged {
    Json value;
    std::string conflicts;
};

/// Takes theirs in a conflict.
Merged merge(const Json& base, const Json& ours, const Json& theirs) {
    std::string conflicts;
    const auto value =
        editor::mergeValues(&base, &ours, &theirs, [&](const editor::Conflict& conflict) {
            conflicts += conflict.place.pointer + ": " + editor::briefly(conflict.ours) + " or " +
                         editor::briefly(conflict.theirs) + ";";
            return editor::Side::Theirs;
        });
    return {value.value_or(Json()), conflicts};
}

class MergeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void changesToDifferentPlacesJoin_data() {
        QTest::addColumn<QString>("base");
        QTest::addColumn<QString>("ours");
        QTest::addColumn<QString>("theirs");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* base, const char* ours,
                            const char* theirs, const char* expected) {
            QTest::newRow(name) << base << ours << theirs << expected;
        };
        row("fields", "{a:1,b:1,c:1}", "{a:2,b:1,c:1}", "{a:1,b:3}", "{a:2,b:3}");
        row("the same change", "{a:1}", "{a:2}", "{a:2,b:1}", "{a:2,b:1}");
        row("a new group on both sides", "{}", "{g:{a:1}}", "{g:{b:2}}", "{g:{a:1,b:2}}");
        row("entries by position", "[{a:1},{a:1}]", "[{a:2},{a:1}]", "[{a:1,b:1},{a:3}]",
            "[{a:2,b:1},{a:3}]");
        row("a change of every value", "[{a:1,c:1},{a:2,c:2}]", "[{a:2,c:1},{a:3,c:2}]",
            "[{a:1,c:1},{a:2,b:1,c:2}]", "[{a:2,c:1},{a:3,b:1,c:2}]");
        row("an insertion and a later edit", "[{a:1},{a:2}]", "[{a:9},{a:1},{a:2}]",
            "[{a:1},{a:2,b:1}]", "[{a:9},{a:1},{a:2,b:1}]");
        row("an insertion beside its own edit", "[{a:1,b:1,c:1},{a:2,b:2,c:2}]",
            "[{a:7,b:7,c:7},{a:1,b:1,c:5},{a:2,b:2,c:6}]", "[{a:3,b:1,c:1},{a:2,b:2,c:2}]",
            "[{a:7,b:7,c:7},{a:3,b:1,c:5},{a:2,b:2,c:6}]");
        row("a removal and an edit", "[{a:1},{a:2},{a:3}]", "[{a:2},{a:3}]", "[{a:1},{a:2},{a:4}]",
            "[{a:2},{a:4}]");
        row("a swap and an edit", "[{a:1},{a:2}]", "[{a:2},{a:1}]", "[{a:1,b:1},{a:2}]",
            "[{a:2},{a:1,b:1}]");
        row("a move by id", "[{id:'x',a:1},{id:'y'}]", "[{id:'x',a:2},{id:'y'}]",
            "[{id:'y',a:5},{id:'x',a:1}]", "[{id:'y',a:5},{id:'x',a:2}]");
        row("two additions", "[{id:'x'}]", "[{id:'x'},{id:'y'}]", "[{id:'x'},{id:'z'}]",
            "[{id:'x'},{id:'y'},{id:'z'}]");
        row("one addition twice", "['x']", "['x','y']", "['w','x','y']", "['w','x','y']");
        row("first entries on both sides", "{}", "{l:[{id:'x'}]}", "{l:[{id:'y'}]}",
            "{l:[{id:'x'},{id:'y'}]}");
    }

    void changesToDifferentPlacesJoin() {
        const QFETCH(QString, base);
        const QFETCH(QString, ours);
        const QFETCH(QString, theirs);
        const QFETCH(QString, expected);
        const Merged merged = merge(parse(base), parse(ours), parse(theirs));
        QCOMPARE(merged.conflicts, "");
        QCOMPARE(merged.value, parse(expected));
    }

    void aRealConflictIsAskedAboutAndTheRestJoins() {
        const Merged field = merge(parse("{a:1,b:1}"), parse("{a:2,b:1}"), parse("{a:3,b:4}"));
        QCOMPARE(field.conflicts, "/a: 2 or 3;");
        QCOMPARE(field.value, parse("{a:3,b:4}"));
        QCOMPARE(merge(parse("[{id:'x',a:1}]"), parse("[]"), parse("[{id:'x',a:2}]")).conflicts,
                 R"(/0: nothing or {"a":2,"id":"x"};)");
        PLAYBENCH_CONTAINS(
            merge(parse("{v:{kind:'p'}}"), parse("{v:{kind:'q'}}"), parse("{v:{kind:'p',a:1}}"))
                .conflicts,
            "/v: ");
        QCOMPARE(merge(parse("[1,2,3]"), parse("[2,1,3]"), parse("[1,3,2]")).conflicts,
                 ": [2,1,3] or [1,3,2];");
    }

    void whatCanBeReadAsAShiftOrAsAChangeOfEveryValueIsAConflict() {
        const Json base = parse("[{a:1},{a:2}]");
        const Json shifted = parse("[{a:2},{a:3}]");
        const Json edited = parse("[{a:1},{a:2,b:1}]");
        QVERIFY(!merge(base, shifted, edited).conflicts.empty());
        QVERIFY(!merge(base, edited, shifted).conflicts.empty());
    }

    void anyEditsToDifferentEntriesWithIdsJoinInEitherOrder() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& fates) {
            std::array<Json, 4> lists = {Json::array(), Json::array(), Json::array(),
                                         Json::array()};
            auto& [base, ours, theirs, expected] = lists;
            for (std::size_t index = 0; index < fates.size(); ++index) {
                const Json entry = {{"id", std::to_string(index)}, {"a", 0}};
                const Json changed = {{"id", std::to_string(index)}, {"a", 1}};
                const Json added = {{"id", "new" + std::to_string(index)}};
                const std::array<Json, 4> outcomes = {Json::array({entry}), Json::array({changed}),
                                                      Json::array(), Json::array({entry, added})};
                const Json& outcome = outcomes.at(fates[index] / 2 % 4);
                const bool isOurs = fates[index] % 2 == 0;
                const Json anchor = {{"id", "anchor" + std::to_string(index)}};
                for (Json& list : lists) {
                    const Json& own = &list == &expected || &list == (isOurs ? &ours : &theirs)
                                          ? outcome
                                          : outcomes[0];
                    list.insert(list.end(), own.begin(), own.end());
                    list.push_back(anchor);
                }
            }
            RC_ASSERT(merge(base, ours, theirs).value.dump() == expected.dump());
            RC_ASSERT(merge(base, theirs, ours).value.dump() == expected.dump());
        }));
    }

    void aDifferenceNamesTheFieldAndCanBeTakenBack() {
        const editor::RecordKey table = {"wave_tables", "main"};
        const std::vector<std::pair<Project, std::string>> cases = {
            {with(survivors(), "wave_tables/main/waves/2/duration", "33"),
             "/waves/2/duration 20 → 33"},
            {after(survivors(), removeField(survivors(), table, "/waves/0/enemy_weights/walker")),
             "/waves/0/enemy_weights/walker removed 1"},
            {after(survivors(), insertEntry(survivors(), table, "/waves", 3, Json::object())),
             "/waves/3 added"},
            {after(survivors(), removeField(survivors(), table, "/waves/4")), "/waves/4 removed"},
            {after(survivors(), moveEntry(survivors(), table, "/waves/1", 9)),
             "/waves/9 moved from position 2"}};
        for (const auto& [project, expected] : cases) {
            const auto fields = differencesIn(patchesBetween(survivors(), project)).at(0).fields;
            QCOMPARE(fields.size(), 1U);
            PLAYBENCH_CONTAINS(fields[0].pointer + " " + describe(fields[0]), expected);
            QVERIFY(
                patchesBetween(survivors(), after(project, revertField(project, table, fields[0])))
                    .empty());
        }
    }

    void aRecordThatOneSideDeletedAndTheOtherEditedIsAConflict() {
        const Project ours = with(survivors(), "enemies/tank/scale", "3");
        int asked = 0;
        const auto patches = mergeChanges(
            ours, patchesBetween(survivors(), withFile(survivors(), "enemies/tank", nullptr)),
            [&](const editor::Conflict& conflict) {
                asked += conflict.ours && !conflict.theirs ? 1 : 0;
                return editor::Side::Ours;
            });
        QCOMPARE(asked, 1);
        QVERIFY(patches.empty());
    }
};

const Suite<MergeTest> mergeSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "merge_test.moc"
