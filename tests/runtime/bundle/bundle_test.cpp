#include "editor/export/export.h"
#include "runtime/bundle/archive.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

bundle::Entries exported(const Sandbox& sandbox, const Project& project) {
    must(editor::exportBundle(editor::Analysis(project), sandbox.path("bundle.zip")));
    return must(bundle::unzip(sandbox.path("bundle.zip")));
}

class BundleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void holdsResolvedRecordsWithoutEditorFields() {
        const Sandbox sandbox;
        const auto entries = exported(
            sandbox,
            withFile(
                survivors(), "enemies/brute",
                R"({"name": "Brüte", "extends": "walker", "multiply": {"contact_damage": 2}, "notes": "secret"})"));
        const Json brute = Json::parse(entries.at("content/enemies.json"))["brute"];
        QCOMPARE(brute["contact_damage"], Json(20));
        QCOMPARE(brute["radius"], Json(14));
        QVERIFY(!brute.contains("notes") && !brute.contains("extends") &&
                !brute.contains("multiply"));
        QCOMPARE(Json::parse(entries.at("strings/source.json"))["enemies/brute/name"],
                 Json("Brüte"));
        QCOMPARE(Json::parse(entries.at("manifest.json"))["files"].size(), entries.size() - 1);
    }

    void damageIsNamed() {
        const Sandbox sandbox;
        const bundle::Entries sound = exported(sandbox, survivors());
        const auto failureAfter = [&](const auto& change) {
            bundle::Entries entries = sound;
            change(entries);
            sandbox.write("changed.zip", must(bundle::zip(entries)));
            return failureOf(bundle::read(sandbox.path("changed.zip")));
        };
        QCOMPARE(failureAfter([](auto& /*entries*/) {}), "");
        PLAYBENCH_CONTAINS(failureAfter([](auto& all) { all["content/enemies.json"] += " "; }),
                           "'content/enemies.json' does not match");
        PLAYBENCH_CONTAINS(failureAfter([](auto& all) { all.erase("content/modes.json"); }),
                           "lacks 'content/modes.json'");
        PLAYBENCH_CONTAINS(failureAfter([](auto& all) { all["extra.txt"] = "x"; }),
                           "does not list");
        PLAYBENCH_CONTAINS(
            failureAfter([](auto& all) { all["manifest.json"] = R"({"format": 99})"; }),
            "newer Playbench");
        sandbox.write("cut.zip", sandbox.read("bundle.zip").substr(0, 900));
        PLAYBENCH_CONTAINS(failureOf(bundle::read(sandbox.path("cut.zip"))), "cut.zip");
    }
};

const Suite<BundleTest> bundleSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "bundle_test.moc"
