#include "runtime/base/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class KeptCasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatTheFuzzerOnceFoundEndsWell_data() {
        QTest::addColumn<QString>("file");
        for (const QFileInfo& file :
             QDir(PLAYBENCH_SOURCE "/tests/fuzz/cases").entryInfoList(QDir::Files)) {
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
        }
    }

    void whatTheFuzzerOnceFoundEndsWell() {
        QFETCH(const QString, file);
        QVERIFY(fuzz(must(readFile(file.toStdString()))));
    }
};

const Suite<KeptCasesTest> keptCasesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "kept_cases_test.moc"
