#include "tests/support/suite.h"

#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
using Application = QCoreApplication;
#endif

namespace playbench::tests {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace playbench::tests

/// Takes a suite's name, then Qt Test's own arguments.
int main(int argc, char** argv) {
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    qputenv("XDG_DATA_HOME", settings.path().toUtf8());
    qputenv("XDG_CACHE_HOME", settings.path().toUtf8());
    const Application application(argc, argv);
    Application::setOrganizationName("playbench");
    const QStringList arguments = Application::arguments().mid(1);
    const auto suite = playbench::tests::suites().find(arguments.value(0));
    if (suite == playbench::tests::suites().end()) {
        qWarning("Name a suite, such as waves_test.");
        return 2;
    }
    return QTest::qExec(suite->second().get(), arguments);
}
