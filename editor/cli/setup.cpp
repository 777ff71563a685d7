#include "editor/cli/command.h"
#include "editor/merge/commit_hook.h"
#include "editor/project/store/git.h"
#include "editor/project/store/storage.h"
#include "editor/project/store/tooling.h"
#include "runtime/base/wording.h"

#include <QCoreApplication>
#include <QStandardPaths>

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

std::string ownProgram() {
    const QString program = QCoreApplication::applicationFilePath();
    return QStandardPaths::findExecutable("playbench") == program ? "playbench"
                                                                  : program.toStdString();
}

/// git gives this to a shell, and quotes what it puts in for the placeholders.
std::string driverCommand() {
    return QString::fromStdString(quotedForShell(ownProgram())).replace("%", "%%").toStdString() +
           " merge %O %A %B --path %P";
}

class Setup final : public Command {
public:
    std::string name() const override { return "setup"; }
    std::string help() const override {
        return "Set up git's merge driver and VS Code's schemas for a project";
    }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"--dry-run", "List the files and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        const auto project = loadProject(project_);
        if (!project) {
            return output.fail(project.error());
        }
        const std::filesystem::path folder = projectFolder(project_);
        const std::vector<FileChange> changes = planTooling(folder, project->catalog());
        if (const Status written = dryRun_ ? Done{} : commitFiles(folder, changes); !written) {
            return output.fail(written.error());
        }
        const Status registered = dryRun_ ? Done{} : registerMergeDriver(folder, driverCommand());
        const Status hooked =
            dryRun_ || !registered ? registered : installHooks(folder, ownProgram());
        Json files = Json::array();
        std::string text;
        for (const FileChange& change : changes) {
            files.push_back(change.file);
            text += change.file + "\n";
        }
        text += (dryRun_ ? "Would write " : "Wrote ") + countOf(files.size(), "file") + ".\n";
        if (!canEditSettings(folder)) {
            text += ".vscode/settings.json is not plain JSON, so it was left as it is, without the "
                    "schemas.\n";
        }
        text += !registered ? "The merge driver is not registered. " + registered.error().message
                : dryRun_   ? "Would register the merge driver with git."
                            : "git now merges records by field in this clone.";
        if (registered && !hooked) {
            text += "\n" + hooked.error().message;
        }
        return output.succeed(text, {{"files", files},
                                     {"dry_run", dryRun_},
                                     {"merge_driver", !dryRun_ && registered},
                                     {"hooks", !dryRun_ && hooked}});
    }

private:
    std::string project_;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> setupCommand() {
    return std::make_unique<Setup>();
}

} // namespace playbench::editor::cli
