#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

#include <fstream>

namespace playbench::tests {
namespace {

class StorageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSampleIsInCanonicalForm() {
        for (const editor::RecordPtr& record : survivors().allRecords()) {
            QCOMPARE(record->bytes.value_or(""),
                     editor::canonicalText(survivors().schemaOf(record->key.type), *record->value));
        }
    }

    void anyValueComesBackFromItsCanonicalText() {
        QVERIFY(rc::check([](const std::map<std::uint8_t, std::vector<double>>& numbers) {
            Json value = {{"name", "Ünï \"q\" \\ \n"}};
            for (const auto& [key, list] : numbers) {
                for (const double number : list) {
                    value["a/~" + std::to_string(key)].push_back(numberJson(number));
                }
            }
            const std::string text = editor::canonicalText(survivors().schemaOf("enemies"), value);
            RC_ASSERT(bool(*editor::readRecord({"enemies", "a"}, text)->value == value));
        }));
    }

    void savingOneValueChangesOneLineOfOneFile() {
        const Sandbox sandbox;
        const std::string untidy = R"({"max_health":1,  "name":"Odd"})";
        sandbox.write("project/enemies/odd.json", untidy);
        std::string expected = sandbox.read("project/enemies/walker.json");
        expected.replace(expected.find("\"contact_damage\": 10"), 20, "\"contact_damage\": 12");
        Project saved = must(editor::loadProject(sandbox.path()));
        must(
            saveProject(sandbox.path(), with(saved, "enemies/walker/contact_damage", "12"), saved));
        QCOMPARE(sandbox.read("project/enemies/walker.json"), expected);
        QCOMPARE(sandbox.read("project/enemies/odd.json"), untidy);
    }

    void brokenContentIsKeptThroughAnEditAndASave() {
        const Sandbox sandbox;
        sandbox.write("project/enemies/odd.json",
                      R"({"name": "Odd", "max_health": -1, "mystery": [1], "weapons": ["gone"]})");
        sandbox.write("project/enemies/torn.json", "{\"name\":");
        Project saved = must(editor::loadProject(sandbox.path()));
        PLAYBENCH_CONTAINS(failureOf(setField(saved, {"enemies", "torn"}, "/name", "A")),
                           "repaired");
        must(saveProject(sandbox.path(), with(saved, "enemies/odd/name", R"("Even")"), saved));
        QCOMPARE(Json::parse(sandbox.read("project/enemies/odd.json")),
                 Json::parse(
                     R"({"name": "Even", "max_health": -1, "mystery": [1], "weapons": ["gone"]})"));
        QCOMPARE(sandbox.read("project/enemies/torn.json"), "{\"name\":");
    }

    void aFailedSaveDeletesNothingAndCanBeTriedAgain() {
        const Sandbox sandbox;
        Project saved = must(editor::loadProject(sandbox.path()));
        const Project edited = withFile(withFile(saved, "enemies/boss", nullptr), "quests/hunt",
                                        R"({"title": "Hunt"})");
        sandbox.write("project/quests", "a file where the folder should go");
        PLAYBENCH_CONTAINS(failureOf(saveProject(sandbox.path(), edited, saved)), "hunt.json");
        QVERIFY(std::filesystem::exists(sandbox.path("project/enemies/boss.json")));
        std::filesystem::remove(sandbox.path("project/quests"));
        must(saveProject(sandbox.path(), edited, saved));
        QVERIFY(patchesBetween(must(editor::loadProject(sandbox.path())), edited).empty());
    }

    void savingNeverOverwritesAChangeThatItHasNotSeen() {
        const Sandbox sandbox;
        Project saved = must(editor::loadProject(sandbox.path()));
        const std::string tank = sandbox.read("project/enemies/tank.json");
        const Project edited =
            with(with(saved, "enemies/walker/scale", "2"), "enemies/tank/scale", "2");
        sandbox.write("project/enemies/walker.json", "{}");
        PLAYBENCH_CONTAINS(failureOf(saveProject(sandbox.path(), edited, saved)),
                           "changed enemies/walker.json");
        QCOMPARE(sandbox.read("project/enemies/walker.json"), "{}");
        QCOMPARE(sandbox.read("project/enemies/tank.json"), tank);
        std::filesystem::remove(sandbox.path("project/enemies/walker.json"));
        PLAYBENCH_CONTAINS(failureOf(saveProject(sandbox.path(), edited, saved)),
                           "changed enemies/walker.json");
    }

    void aSnapshotSeesAWriteInPlaceAndSharesTheRest() {
        const Sandbox sandbox;
        const editor::Snapshot first = must(editor::takeSnapshot(sandbox.path()));
        std::string text = sandbox.read("project/enemies/walker.json");
        std::ofstream(sandbox.path("project/enemies/walker.json"))
            << text.replace(text.find("15 +"), 2, "16");
        const editor::Snapshot second = must(editor::takeSnapshot(sandbox.path(), first));
        const auto patches = patchesBetween(first.project, second.project);
        QCOMPARE(patches.size(), 1U);
        QCOMPARE(patches[0].key.name(), "enemies/walker");
        QVERIFY(first.project.find({"enemies", "tank"}) ==
                second.project.find({"enemies", "tank"}));
    }

    void idsAreListedWithTheirNumbersByValue() {
        Project project;
        for (const char* id : {"b10", "B9", "b010", "a", "b9x", "10", "9"}) {
            project = withFile(project, std::string("quests/") + id, "{}");
        }
        std::string ids;
        for (const auto& record : project.records("quests")) {
            ids += record->key.id + " ";
        }
        QCOMPARE(ids, "9 10 a B9 b9x b010 b10 ");
        QCOMPARE(project.namesakes({"quests", "B10"}).size(), 1U);
    }

    void byteOrderMarksAndLineEndsMakeNoDifference() {
        const auto valueOf = [](const std::string& bytes) {
            return *editor::readRecord({"enemies", "a"}, bytes)->value;
        };
        const Json expected = {{"name", "é"}};
        QCOMPARE(valueOf("\xEF\xBB\xBF{\r\n\"name\": \"é\"\r\n}\r\n"), expected);
        const QString wide = QChar(QChar::ByteOrderMark) + QString("{\"name\": \"é\"}");
        QCOMPARE(valueOf({reinterpret_cast<const char*>(wide.utf16()),
                          static_cast<std::size_t>(wide.size()) * 2}),
                 expected);
    }

    void filesThatAreNoRecordsAreNamed() {
        const Sandbox sandbox;
        sandbox.write("project/enemies/walker copy.json", "{}");
        sandbox.write("project/enemys/a.json", "{}");
        sandbox.write("project/enemies/._walker.json", "left by a file manager");
        const Project project = must(editor::loadProject(sandbox.path()));
        QCOMPARE(project.faults().size(), 2U);
        PLAYBENCH_CONTAINS(problemsOf(project), "'walker copy' cannot be an id");
        PLAYBENCH_CONTAINS(problemsOf(project), "Did you mean 'enemies'?");
    }

    void aFilePastTheLimitIsRefusedUnread() {
        const Sandbox sandbox;
        std::filesystem::resize_file(sandbox.path("project/enemies/boss.json"),
                                     limits::fileBytes + 1);
        PLAYBENCH_CONTAINS(problemsOf(must(editor::loadProject(sandbox.path()))),
                           "limit of 64 MiB");
    }

    void aNewerFormatIsRefused() {
        const Sandbox sandbox;
        sandbox.write("project/project.json", R"({"format": 2})");
        PLAYBENCH_CONTAINS(failureOf(editor::loadProject(sandbox.path())), "newer Playbench");
        const auto files = sandbox.files();
        for (const QStringList& words : {QStringList{"fmt", "project"},
                                         {"rename", "project", "enemies/tank", "a"},
                                         {"setup", "project"}}) {
            QCOMPARE(runProgram(sandbox, "playbench", words).status, 1);
        }
        Project saved = survivors();
        PLAYBENCH_CONTAINS(
            failureOf(saveProject(sandbox.path(), with(saved, "enemies/tank/scale", "2"), saved)),
            "newer Playbench");
        QVERIFY(sandbox.files() == files);
    }
};

const Suite<StorageTest> storageSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "storage_test.moc"
