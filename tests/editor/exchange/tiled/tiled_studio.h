#pragma once

#include "editor/exchange/files/map_import.h"
#include "editor/project/store/storage.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace playbench::tests {

/// JSON that is written with ' for ".
inline Json quotedJson(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return Json::parse(text);
}

/// Runs Tiled or its rasterizer with none of the user's settings. Returns whether that succeeded.
inline bool runTiled(const Sandbox& sandbox, const QString& program, const QStringList& arguments) {
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
        environment.insert(folder, QString::fromStdString(sandbox.path("settings")));
    }
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(sandbox.path("")));
    process.start(program, arguments);
    return process.waitForFinished(120'000) && process.exitCode() == 0;
}

/// Tiled's files beside a project, and what importing them gives. Maps are 6 by 3 tiles of 50 px.
class TiledStudio {
public:
    /// `inside` is what the tileset holds besides its image.
    void writeTileset(const std::string& inside, const std::string& settings = "") const {
        sandbox.write("maps/art.tsx",
                      "<tileset name='art' tilewidth='50' tileheight='50' " + settings +
                          "><image source='../project/assets/tilesets/ruins.png'/>" + inside +
                          "</tileset>");
    }

    /// Imports a map with these layers as levels/cave. Returns why that was refused.
    std::string importLayers(const std::string& layers, const std::string& settings = "") {
        if (!std::filesystem::exists(sandbox.path("maps/art.tsx"))) {
            writeTileset("");
        }
        sandbox.write("maps/cave.tmx",
                      "<map orientation='orthogonal' width='6' height='3' tilewidth='50' "
                      "tileheight='50' " +
                          settings + "><tileset firstgid='1' source='art.tsx'/>" + layers +
                          "</map>");
        return importFile("maps/cave.tmx");
    }

    std::string importObjects(const std::string& objects, const std::string& name = "Things") {
        return importLayers("<objectgroup id='1' name='" + name + "'>" + objects +
                            "</objectgroup>");
    }

    std::string importFile(const std::string& name) {
        const auto plan = editor::planMapImport(survivors(), sandbox.path(name), "cave", {},
                                                {.folder = sandbox.path()});
        messages.clear();
        if (plan) {
            project = survivors().with(plan->changes.patches);
            for (const editor::Diagnostic& one : plan->diagnostics) {
                messages += one.message + "\n";
            }
        }
        return failureOf(plan);
    }

    /// A field of the level, such as "layers/0/name".
    Json at(const std::string& field) const { return valueIn(project, "levels/cave/" + field); }
    /// A field of an entity of the first layer, such as "2/role".
    Json entity(const std::string& field) const { return at("layers/0/entities/" + field); }

    Sandbox sandbox;
    Project project;
    std::string messages;
};

} // namespace playbench::tests
