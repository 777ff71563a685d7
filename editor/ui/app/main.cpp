#include "editor/ui/app/features.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/features/panels/playtest/playtest_panel.h"
#include "editor/ui/features/panels/playtest/recording_opener.h"
#include "editor/ui/shell/main_window.h"
#include "editor/ui/shell/project_actions.h"
#include "runtime/player/sdl/wayland.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QTimer>

#include <cstdlib>
#include <iostream>

namespace playbench::editor::ui {
namespace {

int fail(const Error& error) {
    std::cerr << "playbench-editor: " << error.message << '\n';
    return error.fault == Fault::Content ? 1 : 2;
}

Status openWhatIsAsked(MainWindow& window, const QCommandLineParser& arguments) {
    if (arguments.positionalArguments().size() != 1) {
        const bool needsOne = arguments.isSet("open") || arguments.isSet("play");
        return needsOne || !arguments.positionalArguments().empty()
                   ? Status(Error{"Name one project. See: playbench-editor --help", Fault::Usage})
                   : Done{};
    }
    const QString path = arguments.positionalArguments().front();
    const bool isRecording =
        QFileInfo(path).isFile() && QFileInfo(path).fileName() != "project.json";
    if (Status opened = isRecording ? window.findChild<RecordingOpener*>()->open(path)
                                    : window.projects().load(path);
        !opened) {
        return opened;
    }
    if (arguments.isSet("open")) {
        const Project& project = window.document().project();
        const RecordKey key = RecordKey::parse(arguments.value("open").toStdString());
        if (!project.find(key) &&
            (!key.id.empty() || project.catalog().find(key.type) == nullptr)) {
            return Error{describeMissing(project, key), Fault::Usage};
        }
        window.document().select({key});
    }
    return Done{};
}

void saveScreenshotAndQuit(MainWindow& window, const QString& file) {
    // A run is more telling once its first enemies have come.
    const int delay = window.document().isPlaytesting() ? 4000 : 500;
    QTimer::singleShot(delay, &window, [&window, file] {
        QCoreApplication::exit(window.grab().save(file, file.contains('.') ? nullptr : "PNG")
                                   ? 0
                                   : fail({"Cannot write " + file.toStdString() + ".", Fault::Io}));
    });
}

/// For QT_QPA_PLATFORM. X comes first, as Wayland does not let a program place a floating dock.
QByteArray platformsWithDisplay() {
    QByteArrayList platforms;
    if (!qEnvironmentVariableIsEmpty("DISPLAY")) {
        platforms << "xcb";
    }
    if (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        platforms << "wayland";
    }
    return platforms.join(';');
}

/// Qt aborts when it can reach no display.
void endIfNoWindowOpens(QtMsgType type, const QMessageLogContext& /*context*/,
                        const QString& message) {
    if (type == QtFatalMsg) {
        std::_Exit(fail({"Cannot open a window: the display does not answer, or Qt's plug-in for "
                         "it is missing. Wayland needs the package qt6-wayland.",
                         Fault::Io}));
    }
    std::cerr << message.toStdString() << '\n';
}

int run(int argc, char** argv) {
    const QStringList words(argv, argv + argc);
    QCommandLineParser arguments;
    arguments.setApplicationDescription("Edits and plays a Playbench project.");
    arguments.addOptions({{{"h", "help"}, "Show this help."},
                          {"version", "Show the version."},
                          {"open", "Select a record.", "TYPE/ID"},
                          {"play", "Start a playtest."},
                          {"screenshot", "Save a picture of the window, and exit.", "FILE"}});
    arguments.addPositionalArgument("PROJECT", "The project's folder, or a recording.",
                                    "[PROJECT|RECORDING]");
    if (!arguments.parse(words)) {
        return fail({arguments.errorText().toStdString(), Fault::Usage});
    }
    const bool onlyPrints = arguments.isSet("help") || arguments.isSet("version");
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        const QByteArray platforms = platformsWithDisplay();
        if (platforms.isEmpty() && !onlyPrints && !arguments.isSet("screenshot")) {
            return fail({"Cannot open a window: there is no display.", Fault::Io});
        }
        qputenv("QT_QPA_PLATFORM", platforms.isEmpty() || onlyPrints ? "offscreen" : platforms);
    }
    if (qgetenv("QT_QPA_PLATFORM").contains("wayland") && player::isWaylandWithoutInput()) {
        qputenv("QT_IM_MODULE", "compose");
    }
    qInstallMessageHandler(endIfNoWindowOpens);
    const QApplication application(argc, argv);
    qInstallMessageHandler(nullptr);
    QApplication::setOrganizationName("playbench");
    QApplication::setApplicationName("playbench-editor");
    QApplication::setApplicationVersion(PLAYBENCH_VERSION);
    if (onlyPrints) {
        arguments.isSet("help") ? arguments.showHelp() : arguments.showVersion();
    }
    applySavedTheme();
    MainWindow window(addAllFeatures);
    if (const Status opened = openWhatIsAsked(window, arguments); !opened) {
        return fail(opened.error());
    }
    window.show();
    if (arguments.isSet("play")) {
        window.findChild<PlaytestPanel*>()->play();
    }
    if (arguments.isSet("screenshot")) {
        saveScreenshotAndQuit(window, arguments.value("screenshot"));
    }
    return QApplication::exec();
}

} // namespace
} // namespace playbench::editor::ui

int main(int argc, char** argv) {
    try {
        return playbench::editor::ui::run(argc, argv);
    } catch (const std::exception& error) {
        return playbench::editor::ui::fail({error.what(), playbench::Fault::Io});
    }
}
