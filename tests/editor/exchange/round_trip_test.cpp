#include "editor/exchange/extracting/table_extract.h"
#include "editor/exchange/files/import.h"
#include "editor/project/text/record_text.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace playbench::tests {
namespace {

const std::array<const char*, 30> pieces = {
    "=", "+", "-", "@", "'", "\"", " ",   "\t",   "\r",       "\n",
    ",", ";", "|", ":", ".", "1",  "15%", "TRUE", "null",     "[",
    "]", "{", "}", "é", "#", "/",  "a",   "\\",   "\xC2\xA0", "SUM(A1)"};

/// What goes wrong on extracting and importing, also into a project without those records.
std::string tripFault(const Project& project, const std::string& type, const std::string& name,
                      bool rebuilds) {
    const std::string bytes = must(extractFile(project, {type, ""}, name));
    std::vector<editor::Patch> removals;
    for (const editor::RecordPtr& record : rebuilds&& type != "project"
                                               ? project.records(type)
                                               : std::span<const editor::RecordPtr>()) {
        removals.push_back({record->key, record, nullptr});
    }
    for (const Project& start : {project, project.with(removals)}) {
        const auto plan = planImport(start, name, bytes, {.type = type});
        if (!plan || plan->errorCount() != 0) {
            return (plan ? plan->diagnostics.back().message : plan.error().message) + "\n" + bytes;
        }
        if (const auto left = patchesBetween(start.with(plan->changes.patches), project);
            !left.empty()) {
            return (left[0].before ? left[0].before->bytes.value_or("") : "") +
                   (left[0].after ? left[0].after->bytes.value_or("") : "") + bytes;
        }
    }
    return "";
}

class RoundTripTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyTypeOfTheSampleComesBackUnchangedAndCanBeRebuilt() {
        for (const std::string& type : schema::keysOf(survivors().catalog().types())) {
            for (const std::string name : {"a.csv", "a.tsv", "a.json"}) {
                QCOMPARE(tripFault(survivors(), type, name, true), "");
            }
        }
    }

    void anyTextComesBackAndNeverBecomesAFormula() {
        QVERIFY(rc::check([] {
            const auto text = [] {
                std::string joined;
                for (const std::size_t piece : *rc::gen::resize(
                         6, rc::gen::container<std::vector<std::size_t>>(rc::gen::resize(
                                100, rc::gen::inRange<std::size_t>(0, pieces.size()))))) {
                    joined += pieces.at(piece);
                }
                return joined;
            };
            Project project = withFile(Project(), "schemas/things.schema",
                                       R"({"properties": {"text": {"type": "string"}, "any": {},
                "list": {"type": "array", "items": {"type": "string"}}, "map": {"type": "object", "additionalProperties": {"type": "string"}},
                "number": {"type": "number"}}})");
            for (const std::string id : {"a", "B", "007"}) {
                const Json value = {{"text", text()},
                                    {"any", text()},
                                    {"list", Json::array({text(), text()})},
                                    {"map", {{text(), text()}}},
                                    {"number", numberJson(*rc::gen::arbitrary<double>())}};
                project = withFile(project, "things/" + id, value.dump().c_str());
            }
            RC_ASSERT(tripFault(project, "things",
                                *rc::gen::element<std::string>("a.csv", "a.tsv", "a.json"),
                                true) == "");
            for (const auto& row : must(extractGrid(project, {"things", ""}))) {
                for (const std::string& cell : row) {
                    const bool isNumber =
                        cell.find_first_not_of("-+.e0123456789") == std::string::npos &&
                        parseJson(cell).value;
                    RC_ASSERT(bool(isNumber || cell.find_first_of("=+-@\t\r ") != 0));
                }
            }
        }));
    }

    void whatASpreadsheetWouldRewriteIsGuarded() {
        const auto twice = [](const std::string& cell) { return cell + " " + cell; };
        const auto rowFor = [](const std::string& id, const std::string& name) {
            const Project project =
                withFile(Project(), "enemies/" + id, Json{{"name", name}}.dump().c_str());
            const editor::Grid grid = must(extractGrid(project, {"enemies", ""}));
            return grid[1][0] + " " + grid[1][1] + tripFault(project, "enemies", "a.csv", false);
        };
        for (const std::string text :
             {"007", "1-2", "2E5", "MARCH1", "3-Dec", "true", "123456789012345678"}) {
            QCOMPARE(rowFor(text, text), twice("'" + text));
        }
        for (const std::string text :
             {"1/2", "1.50", "10:30", "3 PM", "50%", "$5", "(5)", "1,000", "2024-01-05T10:00"}) {
            QCOMPARE(rowFor("a", text), "a '" + text);
        }
        for (const std::string text : {"7", "Agent", "May", "e2", "mark2", "2b"}) {
            QCOMPARE(rowFor(text, text), twice(text));
        }
    }

    void contentWithMistakesComesBackUnchangedToo() {
        QVERIFY(rc::check([] {
            const auto records = survivors().allRecords();
            const editor::RecordPtr record = *rc::gen::elementOf(records);
            const Json flat = record->value->flatten();
            const std::string leaf =
                std::next(flat.begin(), *rc::gen::inRange<int>(0, static_cast<int>(flat.size())))
                    .key();
            const std::string pointer = *rc::gen::arbitrary<bool>() || parentPointer(leaf).empty()
                                            ? leaf
                                            : parentPointer(leaf);
            const Json wrong = Json::parse(*rc::gen::element<std::string>(
                "-1", "1.125", "\"5\"", "\"\"", "null", "true", "[]", "{}", "[1]", "\"a,b\""));
            const Project project =
                after(survivors(), setField(survivors(), record->key, pointer, wrong));
            RC_ASSERT(tripFault(project, record->key.type,
                                *rc::gen::element<std::string>("a.csv", "a.tsv", "a.json"),
                                false) == "");
        }));
    }

    void aWaveTableIsOneRowAWaveAndAnHeirHasOnlyItsOwnFields() {
        const Project project =
            withFile(survivors(), "wave_tables/slow", R"({"extends": "main", "notes": "Calm"})");
        const editor::Grid grid = must(extractGrid(project, {"wave_tables", "main"}));
        QCOMPARE(grid.size(), 21U);
        QCOMPARE(grid[0][1], "wave");
        QCOMPARE(grid[3][std::ranges::find(grid[0], "enemy_weights.runner") - grid[0].begin()],
                 "3");
        QCOMPARE(tripFault(project, "wave_tables", "a.csv", true), "");
    }

    void aFileWithOtherLettersThanAsciiStartsWithAByteOrderMark() {
        QVERIFY(must(extractFile(survivors(), {"enemies", ""}, "a.csv")).starts_with("id,name,"));
        QVERIFY(must(extractFile(with(survivors(), "enemies/tank/name", R"("Žába")"),
                                 {"enemies", ""}, "a.csv"))
                    .starts_with("\xEF\xBB\xBFid,"));
    }
};

const Suite<RoundTripTest> roundTripSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "round_trip_test.moc"
