#include "editor/exchange/extracting/table_extract.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/text/record_text.h"
#include "tests/editor/exchange/file_import.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class BranchesTest : public QObject {
    Q_OBJECT

    static std::string json(std::string text) {
        std::ranges::replace(text, '\'', '"');
        return text;
    }

    static Project clansOf(const std::string& schema) {
        return Project({editor::readRecord({"schemas", "clans.schema"}, json(schema))});
    }

    /// Extracts two records, and imports them into a project that lacks them.
    static void sendThroughSheets(const char* schema, const char* red, const char* blue) {
        const Project full = withFile(withFile(clansOf(schema), "clans/red", json(red).c_str()),
                                      "clans/blue", json(blue).c_str());
        QCOMPARE(problemsOf(full), "");
        for (const char* name : {"clans.csv", "clans.xlsx"}) {
            const FileImport done(clansOf(schema), name,
                                  must(editor::extractFile(full, {"clans", ""}, name)));
            QCOMPARE(done.messages, "");
            QCOMPARE(*done.project.find({"clans", "red"})->value, Json::parse(json(red)));
            QCOMPARE(*done.project.find({"clans", "blue"})->value, Json::parse(json(blue)));
        }
    }

    static Json cellOf(const std::string& field, const std::string& cell) {
        return FileImport(clansOf("{'properties': {'v': " + field + "}}"), "clans.csv",
                          "id,v\nred," + cell + "\n")
            .at("clans/red/v");
    }

private Q_SLOTS:
    void fieldsOfBranchesGoThroughASheet() {
        for (const char* schema :
             {"{'oneOf': [{'required': ['type', 'code'], 'properties': {'type': {'enum': ['a']}, "
              "'code': {'type': 'string'}}}, {'required': ['type', 'code'], 'properties': {'type': "
              "{'enum': ['b']}, 'code': {'type': 'integer'}}}]}",
              "{'$defs': {}, 'properties': {'type': {'type': 'string'}}, 'if': {'properties': "
              "{'type': {'const': 'a'}}}, 'then': {'properties': {'code': {'type': 'string'}}}, "
              "'else': {'properties': {'code': {'type': 'integer'}}}}"}) {
            sendThroughSheets(schema, "{'type': 'a', 'code': '12'}", "{'type': 'b', 'code': 12}");
        }
        sendThroughSheets("{'allOf': [{'properties': {'code': {'type': 'string'}}}]}",
                          "{'code': '007'}", "{'code': 'true'}");
    }

    void fieldsThatNoListNamesGoThroughASheet() {
        sendThroughSheets("{'patternProperties': {'^x_': {'type': 'string'}}, 'properties': {'g': "
                          "{'type': 'object', 'properties': {'a': {'type': 'integer'}}}}}",
                          "{'x_code': '12', 'g': {'a': 1, 'b': 2}}", "{'g': {'a': 3}}");
    }

    void aCellIsReadByTheTypesThatItsBranchesAllow() {
        const std::string text = "{'anyOf': [{'type': 'string'}, {'type': 'null'}]}";
        QCOMPARE(cellOf(text, "1984"), Json("1984"));
        QCOMPARE(cellOf(text, "true"), Json("true"));
        QCOMPARE(cellOf("{'type': ['string', 'null']}", "[1]"), Json("[1]"));
        QCOMPARE(cellOf("{'oneOf': [{'type': 'string'}, {'type': 'boolean'}]}", "7"), Json("7"));
        QCOMPARE(cellOf("{'anyOf': [{'type': 'integer'}, {'type': 'null'}]}", "7"), Json(7));
        QCOMPARE(cellOf("{'anyOf': [{'type': 'boolean'}, {'type': 'null'}]}", "yes"), Json(true));
    }

    void aReferenceUnderContainsIsCheckedAndRenamed() {
        const Project project = withFile(
            clansOf("{'properties': {'c': {'contains': {'type': 'string', 'x-ref': 'clans'}}}}"),
            "clans/red", R"({"c": [1, "red"]})");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "clans/red/c/1", "\"rde\"")),
                           "Did you mean 'red'?");
        const Project renamed = after(
            project, renameRecord(editor::ResolvedProject(project), {"clans", "red"}, "pink"));
        QCOMPARE(valueIn(renamed, "clans/pink/c"), Json({1, "pink"}));
    }

    void aReferenceThatOnlyTestsAValueIsReported() {
        PLAYBENCH_CONTAINS(
            problemsOf(
                clansOf("{'not': {'required': ['c'], 'properties': {'c': {'x-ref': 'clans'}}}}")),
            "'x-ref' has no effect under 'not'.");
    }
};

const Suite<BranchesTest> branchesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "branches_test.moc"
