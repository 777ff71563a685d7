#include "editor/export/export.h"
#include "editor/project/refactor/migration.h"
#include "editor/project/store/storage.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

using editor::FieldKind;

Project changed(const Project& project, const editor::TypeOutline& outline) {
    return project.with(must(changeType(project, outline)).changes.patches);
}

class TeamTypesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSchemaGivesANewTypeItsChecksReferencesAndExport() {
        const Sandbox sandbox;
        sandbox.write(
            "project/schemas/factions.schema.json",
            R"({"required": ["name"], "properties": {"name": {"type": "string", "x-localized": true},
            "leader": {"type": "string", "x-ref": "enemies"}, "size": {"type": "integer", "default": 5}}})");
        sandbox.write("project/factions/horde.json", R"({"name": "Horde", "leader": "boss"})");
        sandbox.write("project/factions/swarm.json",
                      R"({"extends": "horde", "multiply": {"size": 3}})");
        const Project project = must(editor::loadProject(sandbox.path()));
        QCOMPARE(problemsOf(project), "");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "factions/horde/leader", R"("bos")")),
                           "Did you mean 'boss'?");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "factions/horde/size", "1.5")),
                           "factions/horde.json:4");
        must(editor::exportBundle(editor::Analysis(project), sandbox.path("a.zip")));
        const bundle::Bundle bundle = must(bundle::read(sandbox.path("a.zip")));
        QCOMPARE(Json::parse(bundle.entries.at("content/factions.json"))["swarm"],
                 (Json{{"name", "Horde"}, {"leader", "boss"}, {"size", 15}}));
        PLAYBENCH_CONTAINS(bundle.entries.at("strings/source.json"), "factions/horde/name");
        QCOMPARE(runProgram(sandbox, "playbench", {"verify", "a.zip"}).status, 0);
    }

    void aSchemaAddsFieldsToABuiltInTypeAtAnyDepth() {
        Project project = withFile(
            survivors(), "schemas/wave_tables.schema",
            R"({"properties": {"author": {"type": "string"}, "waves": {"items": {"properties": {"music": {"type": "string", "default": "calm"}}}}}})");
        project = with(with(project, "wave_tables/main/author", R"("QA")"),
                       "wave_tables/main/waves/1/music", R"("loud")");
        QCOMPARE(problemsOf(project), "");
        QCOMPARE((*editor::ResolvedProject(project).valueOf(
                     {"wave_tables", "main"}))["waves"][0]["music"],
                 Json("calm"));
        QVERIFY(contentOf(project) != nullptr);
        PLAYBENCH_CONTAINS(problemsOf(with(project, "wave_tables/main/autor", "1")),
                           "Did you mean 'author'?");
    }

    void aSchemaWithAFaultIsNamedAndItsRecordsStay() {
        for (const auto& [text, message] : std::map<std::string, std::string>{
                 {"{", "things.schema.json:1"},
                 {R"({"properties": {"a": {"type": "nummer"}}})", "There is no type \"nummer\""},
                 {R"({"properties": {"a": {"$ref": "other.json"}}})", "names nothing"},
                 {R"({"properties": {"a": {"enum": 3}}})", "'enum' must be a list"},
                 {R"({"properties": {"a": {"$ref": "things.schema.json", "default": {}}}})",
                  "no record would end"},
                 {R"({"type": "array"})", "must be \"object\""},
                 {R"({"x-rows": "a"})", "'x-rows' must name"}}) {
            const Project project =
                withFile(withFile(survivors(), "schemas/things.schema", text.c_str()), "things/one",
                         R"({"a": 1})");
            PLAYBENCH_CONTAINS(problemsOf(project), message);
            QVERIFY(problemsOf(project).find("things/one") == std::string::npos);
            QCOMPARE(valueIn(with(project, "things/one/a", "2"), "things/one/a"), Json(2));
        }
        PLAYBENCH_CONTAINS(
            problemsOf(withFile(survivors(), "schemas/enemies.schema",
                                R"({"properties": {"radius": {"type": "string"}}})")),
            "'radius' is a built-in field");
    }

    void everyKindOfFieldComesBackFromItsSchema() {
        editor::TypeOutline outline = {"things", "Things", "thing", "For tests."};
        for (int kind = 0; kind < std::ssize(editor::fieldKindNames()); ++kind) {
            for (const bool isList : {false, true}) {
                outline.fields.push_back({.key = "f" + std::to_string(outline.fields.size()),
                                          .kind = static_cast<FieldKind>(kind),
                                          .isList = isList,
                                          .isRequired = isList,
                                          .target = "enemies",
                                          .choices = {"a", "b"}});
            }
        }
        const Project project = changed(survivors(), outline);
        const editor::TypeOutline read = must(outlineOfType(project, "things"));
        QCOMPARE(read.fields.size(), outline.fields.size());
        for (std::size_t index = 0; index < read.fields.size(); ++index) {
            const auto traitsOf = [&](const editor::TypeOutline& one) {
                return std::tie(one.fields[index].key, one.fields[index].kind,
                                one.fields[index].isList, one.fields[index].isRequired);
            };
            QVERIFY(traitsOf(read) == traitsOf(outline));
        }
        QVERIFY(patchesBetween(project, changed(project, read)).empty());
        QCOMPARE(problemsOf(after(project, createRecord(project, {"things", "one"}))), "");
    }

    void renamingRetypingAndRemovingAFieldMigratesTheRecords() {
        Project project = changed(survivors(), {.type = "things",
                                                .fields = {{.key = "a"},
                                                           {.key = "b", .kind = FieldKind::Number},
                                                           {.key = "c"},
                                                           {.key = "d"}}});
        project =
            withFile(project, "things/one", R"({"a": "15%", "b": 2.6, "c": "gone", "d": "x, y"})");
        project = withFile(project, "things/two",
                           R"({"extends": "one", "a": "many", "multiply": {"b": 2}})");
        editor::TypeOutline outline = must(outlineOfType(project, "things"));
        outline.fields = {{.key = "b", .formerKey = "a", .kind = FieldKind::Number},
                          {.key = "a", .formerKey = "b", .kind = FieldKind::WholeNumber},
                          {.key = "d", .formerKey = "d", .isList = true},
                          {.key = "e", .kind = FieldKind::YesNo, .isRequired = true}};
        const editor::Migration migration = must(changeType(project, outline));
        const Project migrated = project.with(migration.changes.patches);
        QCOMPARE(valueIn(migrated, "things/one"),
                 Json::parse(R"({"b": 0.15, "a": 3, "d": ["x", "y"], "e": false})"));
        QCOMPARE(valueIn(migrated, "things/two"),
                 Json::parse(R"({"extends": "one", "b": "many", "multiply": {"a": 2}})"));
        QVERIFY((migration.misfits == std::vector<editor::Location>{{{"things", "two"}, "/b"}}));
        PLAYBENCH_CONTAINS(failureOf(changeType(withFile(project, "things/torn", "{"), outline)),
                           "torn.json must be repaired");
    }

    void editingATypeKeepsWhatWasWrittenByHand() {
        const Project project = withFile(
            survivors(), "schemas/things.schema",
            R"({"x-ours": 1, "properties": {"code": {"type": "string", "maxLength": 3}, "size": {"type": "object", "properties": {"w": {"type": "number"}}}}})");
        editor::TypeOutline outline = must(outlineOfType(project, "things"));
        outline.fields[0].key = "tag";
        const Project renamed = changed(project, outline);
        QCOMPARE(valueIn(renamed, "schemas/things.schema/properties/tag/maxLength"), Json(3));
        QCOMPARE(valueIn(renamed, "schemas/things.schema/properties/size"),
                 valueIn(project, "schemas/things.schema/properties/size"));
        QCOMPARE(valueIn(renamed, "schemas/things.schema/x-ours"), Json(1));
    }

    void anOutlineThatMakesNoSenseIsRefused() {
        const auto refusal = [](const std::string& type, const editor::FieldOutline& field) {
            return failureOf(changeType(survivors(), {.type = type, .fields = {field}}));
        };
        PLAYBENCH_CONTAINS(refusal("enemies", {.key = "radius"}), "is taken");
        PLAYBENCH_CONTAINS(refusal("assets", {.key = "a"}), "another use");
        PLAYBENCH_CONTAINS(refusal("things", {.key = "a.b"}), "cannot be a field's key");
        PLAYBENCH_CONTAINS(refusal("things", {.key = "a", .kind = FieldKind::Choice}),
                           "at least one choice");
        PLAYBENCH_CONTAINS(
            refusal("things",
                    {.key = "a", .kind = FieldKind::Number, .maximum = 1, .fallback = "2"}),
            "does not suit");
    }
};

const Suite<TeamTypesTest> teamTypesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "team_types_test.moc"
