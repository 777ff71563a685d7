#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class AssetWatchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aProblemComesAndGoesWithTheFile() {
        Editor editor;
        const std::string path = "project/assets/tilesets/ruins.png";
        const std::string whole = editor.sandbox().read(path);
        const auto isReported = [&] {
            return std::ranges::count(editor.document().diagnosticsOf({"tilesets", "ruins"}),
                                      "invalid-asset", &editor::Diagnostic::code) == 1;
        };
        editor.sandbox().write(path, whole.substr(0, whole.size() / 2));
        QTRY_VERIFY_WITH_TIMEOUT(isReported(), 60'000);
        editor.sandbox().write(path, whole);
        QTRY_VERIFY_WITH_TIMEOUT(!isReported(), 60'000);
        QVERIFY(!editor.document().isModified() && !editor.document().undoStack().canUndo());
    }
};

const Suite<AssetWatchTest> assetWatchSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "asset_watch_test.moc"
