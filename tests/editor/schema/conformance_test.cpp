#include "editor/schema/compiler.h"
#include "editor/schema/validator.h"
#include "runtime/base/files.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class ConformanceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The JSON Schema Test Suite, from the folder that PLAYBENCH_OUTSIDE_FILES names.
    void passesTheOfficialDraft7Suite() {
        const auto folder = outsideFiles() / "json_schema/draft7";
        if (!std::filesystem::exists(folder)) {
            QSKIP("The JSON Schema Test Suite is not here.");
        }
        int passed = 0;
        std::size_t skipped = 0;
        for (const auto& file : std::filesystem::directory_iterator(folder)) {
            const JsonPtr groups = parseJson(must(readFile(file.path()))).value;
            for (const Json& group : *groups) {
                const auto compiled = schema::compile({{"test.json", group["schema"].dump()}});
                if (!compiled) {
                    // These need the meta-schema from the web, and nothing is ever fetched.
                    PLAYBENCH_CONTAINS(compiled.error().message, "json-schema.org/draft-07");
                    skipped += group["tests"].size();
                    continue;
                }
                const schema::Node& root = *compiled->roots.at("test.json");
                for (const Json& test : group["tests"]) {
                    const std::string name =
                        group["description"].dump() + test["description"].dump();
                    QVERIFY2(schema::accepts(root, test["data"]) == test["valid"], name.c_str());
                    QVERIFY2(schema::validate(root, test["data"]).empty() == test["valid"],
                             name.c_str());
                    ++passed;
                }
            }
        }
        qInfo("%d cases pass, and %zu are skipped.", passed, skipped);
        QCOMPARE(passed, 900);
        QCOMPARE(skipped, 4);
    }

    void aSchemaThatRefersOnlyToItselfIsRefused() {
        QVERIFY(!schema::compile({{"loop.json", Json{{"$ref", "#"}}.dump()}}));
    }
};

const Suite<ConformanceTest> conformanceSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "conformance_test.moc"
