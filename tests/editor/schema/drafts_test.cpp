#include "editor/project/cells/columns.h"
#include "editor/project/refactor/migration.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/compiling/compiler.h"
#include "editor/schema/validator.h"
#include "runtime/base/files.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class DraftsTest : public QObject {
    Q_OBJECT

    /// A project of these files alone, which are written with ' for ".
    static Project projectWith(const std::map<std::string, std::string>& files) {
        std::vector<editor::RecordPtr> records;
        records.reserve(files.size());
        for (auto [name, text] : files) {
            std::ranges::replace(text, '\'', '"');
            records.push_back(editor::readRecord(editor::RecordKey::parse(name), text));
        }
        return Project(records);
    }

    static std::string refusalOf(const Json& source) {
        return failureOf(schema::compile({{"test.json", source.dump()}}));
    }

    /// Each case of the file is a schema with its `good` and its `bad` values.
    static void judgeCasesOf(const std::string& file) {
        const Json cases =
            Json::parse(must(readFile(PLAYBENCH_SOURCE "/tests/editor/schema/" + file)));
        QVERIFY(!cases.empty());
        for (const Json& one : cases) {
            const schema::SchemaSet set = must(schema::compile({{file, one["schema"].dump()}}));
            for (const bool isGood : {true, false}) {
                for (const Json& value : one[isGood ? "good" : "bad"]) {
                    const std::string name = value.dump() + one.dump();
                    QVERIFY2(schema::accepts(*set.roots.at(file), value) == isGood, name.c_str());
                    QVERIFY2(schema::validate(*set.roots.at(file), value).empty() == isGood,
                             name.c_str());
                }
            }
        }
    }

    static Project composedType() {
        return projectWith(
            {{"schemas/common",
              "{'$id': 'https://example.com/common', '$defs': {'named': {'required': ['name'], "
              "'properties': {'name': {'type': 'string'}, 'size': {'type': 'integer', 'default': "
              "5}, 'ally': {'type': 'string', 'x-ref': 'clans'}}}}}"},
             {"schemas/clans.schema",
              "{'$id': 'https://example.com/clans', '$ref': 'common#/$defs/named', 'allOf': "
              "[{'properties': {'motto': {'type': 'string'}}}], 'required': ['motto'], "
              "'properties': {'size': {'maximum': 9}}, 'unevaluatedProperties': false}"},
             {"clans/red", "{'name': 'Red', 'motto': 'Onward', 'notes': 'Ours'}"}});
    }

private Q_SLOTS:
    void eachKeywordMeansWhatItsDraftSays() { judgeCasesOf("drafts.json"); }

    /// The expected values are those of Node.js 20.
    void patternsMatchAsInJavaScript() { judgeCasesOf("patterns.json"); }

    void aPatternOfAnotherDialectIsRefusedByName() {
        for (const auto& [pattern, cause] :
             std::map<std::string, std::string>{{"(?i)abc", "'(?i' is not in ECMA-262"},
                                                {"\\Aabc", "'\\A' is not in ECMA-262"},
                                                {"[[:alpha:]]", "'[:alpha:]' is not in ECMA-262"},
                                                {"a++", "follows another"},
                                                {"a{,3}", "needs its minimum"},
                                                {"\\p{Greek}", "Script=Greek"},
                                                {"(a)\\2", "no group 2"},
                                                {std::string(500, '('), "limit of 64"}}) {
            PLAYBENCH_CONTAINS(refusalOf({{"pattern", pattern}}), cause);
        }
    }

    void aKeyOnWhichAPatternGivesUpIsReported() {
        const Json source = {{"patternProperties", {{"^(a|aa)+$", true}}}};
        const schema::SchemaSet set = must(schema::compile({{"test.json", source.dump()}}));
        const auto violations =
            schema::validate(*set.roots.at("test.json"), {{std::string(80, 'a') + "b", 1}});
        QCOMPARE(violations.size(), 1);
        QCOMPARE(violations.front().code, "limit");
    }

    void whatCannotBeAppliedIsRefusedByName() {
        PLAYBENCH_CONTAINS(refusalOf({{"$schema", "https://json-schema.org/draft/2031-01/schema"}}),
                           "2031-01");
        PLAYBENCH_CONTAINS(
            refusalOf({{"$schema", "http://json-schema.org/draft-03/schema#"}, {"divisibleBy", 2}}),
            "'divisibleBy' is a keyword of draft-03");
        PLAYBENCH_CONTAINS(refusalOf({{"dependentRequired", {{"a", true}}}}),
                           "'dependentRequired' has");
        PLAYBENCH_CONTAINS(refusalOf({{"prefixItems", 1}}), "'prefixItems' has the wrong kind");
        PLAYBENCH_CONTAINS(refusalOf({{"$ref", "https://example.com/elsewhere"}}),
                           "nothing is downloaded");
        PLAYBENCH_CONTAINS(refusalOf({{"$anchor", "a"}, {"$ref", "#a"}, {"minimum", 1}}),
                           "without end");
    }

    void aKeywordThatItsDraftIgnoresIsPointedOut() {
        const auto problemsWith = [](const std::string& keywords) {
            return problemsOf(projectWith({{"schemas/clans.schema", "{" + keywords + "}"}}));
        };
        const std::string draft7 = "'$schema': 'http://json-schema.org/draft-07/schema#', ";
        const std::string besideRef = "'definitions': {'n': {}}, 'properties': {'a': {'$ref': "
                                      "'#/definitions/n', 'maximum': 1}}";
        PLAYBENCH_CONTAINS(problemsWith(draft7 + "'dependentRequired': {}"),
                           "warning: 'dependentRequired' has no effect before draft 2019-09");
        PLAYBENCH_CONTAINS(problemsWith(besideRef), "'maximum' has no effect beside a $ref");
        QCOMPARE(problemsWith(draft7 + besideRef), "");
    }

    void filesReferToEachOtherByIdAndByName() {
        for (const std::string target :
             {"https://example.com/shared/v1#rank", "../shared/v1#/definitions/rank",
              "common.json#rank", "./common.json#/definitions/rank"}) {
            const Project project = projectWith(
                {{"schemas/common", "{'$id': 'https://example.com/shared/v1', 'definitions': "
                                    "{'rank': {'$id': '#rank', 'maximum': 5}}}"},
                 {"schemas/clans.schema", "{'$id': 'https://example.com/types/clans', "
                                          "'properties': {'rank': {'$ref': '" +
                                              target + "'}}}"},
                 {"clans/red", "{'rank': 5}"}});
            QCOMPARE(problemsOf(project), "");
            PLAYBENCH_CONTAINS(problemsOf(with(project, "clans/red/rank", "6")), "at most 5");
        }
    }

    void aCopiedIdIsAFaultOnlyWhereItIsAmbiguous() {
        const auto typeOf = [](const std::string& type) {
            return "{'$id': 'urn:same', 'properties': {'a': {'$ref': '#/$defs/a'}}, '$defs': {'a': "
                   "{'type': '" +
                   type + "'}}}";
        };
        const Project project = projectWith({{"schemas/clans.schema", typeOf("string")},
                                             {"schemas/guilds.schema", typeOf("integer")},
                                             {"clans/one", "{'a': 'x'}"},
                                             {"guilds/one", "{'a': 1}"}});
        QCOMPARE(problemsOf(project), "");
        PLAYBENCH_CONTAINS(
            problemsOf(withFile(project, "schemas/other", "{\"$ref\": \"urn:same\"}")),
            "in both clans.schema.json and guilds.schema.json");
    }

    void theFieldsOfPartsHaveColumnsDefaultsAndReferences() {
        const Project project = composedType();
        QCOMPARE(problemsOf(project), "");
        const auto columns = editor::columnsOf(project.schemaOf("clans"),
                                               {[](const std::string&) { return false; }, {}});
        QCOMPARE(columns.at(0).pointer, "/name");
        QCOMPARE(columns.at(3).pointer, "/motto");
        QCOMPARE(columns.at(1).node->types, schema::types::integer);
        QCOMPARE(columns.at(1).node->maximum, 9.0);
        QCOMPARE(editor::ResolvedProject(project).valueOf({"clans", "red"})->at("size"), Json(5));
        PLAYBENCH_CONTAINS(problemsOf(with(project, "clans/red/ally", "\"rde\"")),
                           "Did you mean 'red'?");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "clans/red/moto", "1")),
                           "Did you mean 'motto'?");
        QCOMPARE(problemsOf(after(project, createRecord(project, {"clans", "blue"}))), "");
    }

    void editingATypeLeavesTheFieldsOfItsPartsAlone() {
        const Project project = composedType();
        editor::TypeOutline outline = must(outlineOfType(project, "clans"));
        QCOMPARE(outline.fields.size(), 1);
        outline.fields.push_back({.key = "flag"});
        const Project changed = project.with(must(changeType(project, outline)).changes.patches);
        QCOMPARE(problemsOf(with(changed, "clans/red/flag", "\"x\"")), "");
        PLAYBENCH_CONTAINS(problemsOf(withFile(changed, "clans/red", R"({"name": "Red"})")),
                           "needs a value for 'motto'");
    }

    void aFileListsTheFieldsOfAnAllOfByName() {
        const Project project =
            projectWith({{"schemas/clans.schema", "{'$defs': {}, 'properties': {'c': {}}, 'allOf': "
                                                  "[{'properties': {'b': {}, 'a': {}}}]}"}});
        QCOMPARE(editor::canonicalText(project.schemaOf("clans"), {{"a", 1}, {"b", 2}, {"c", 3}}),
                 "{\n  \"c\": 3,\n  \"a\": 1,\n  \"b\": 2\n}\n");
    }

    void aGeneratedTypeThatIsAClosedDefinitionHasTheCommonFields() {
        QCOMPARE(problemsOf(projectWith(
                     {{"schemas/clans.schema",
                       "{'$id': 'https://example.com/clans', '$ref': '#/definitions/Clan', "
                       "'definitions': {'Clan': {'type': 'object', 'additionalProperties': false, "
                       "'properties': {'name': {'type': 'string'}}}}}"},
                      {"clans/red", "{'name': 'Red'}"},
                      {"clans/pink", "{'extends': 'red', 'notes': 'Paler'}"}})),
                 "");
    }

    void aBuiltInTypeTakesATeamsDefinitionsAndRules() {
        const Project addition = projectWith(
            {{"schemas/enemies.schema",
              "{'$id': 'https://example.com/enemies', '$defs': {'n': {'type': 'integer'}}, "
              "'properties': {'bounty': {'$ref': '#/$defs/n', 'maximum': 5}}, 'allOf': "
              "[{'properties': {'coin': {'type': 'string'}}}], 'dependentRequired': {'bounty': "
              "['coin']}}"}});
        const Project project = withFile(survivors(), "schemas/enemies.schema",
                                         addition.allRecords().front()->bytes.value_or("").c_str());
        const Project paid = with(project, "enemies/walker/coin", "\"gold\"");
        QCOMPARE(problemsOf(with(paid, "enemies/walker/bounty", "5")), "");
        QVERIFY(contentOf(paid) != nullptr);
        PLAYBENCH_CONTAINS(problemsOf(with(paid, "enemies/walker/bounty", "6")), "at most 5");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "enemies/walker/bounty", "5")),
                           "needs a value for 'coin'");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "enemies/walker/con", "5")),
                           "Did you mean 'coin'?");
    }
};

const Suite<DraftsTest> draftsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "drafts_test.moc"
