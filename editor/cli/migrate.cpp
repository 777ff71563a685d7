#include "editor/cli/command.h"
#include "editor/project/refactor/upgrade.h"
#include "editor/project/store/storage.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Migrate final : public Command {
public:
    std::string name() const override { return "migrate"; }
    std::string help() const override { return "Bring a project's files to this version's format"; }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"--dry-run", "Show the changes and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        const auto project = loadProject(project_);
        const Edit edit = project ? upgradeProject(*project) : project.error();
        if (!edit) {
            return output.fail(edit.error());
        }
        const bool isCurrent = edit->patches.empty();
        if (const Status stored = dryRun_ || isCurrent ? Done{}
                                                       : storePatches(projectFolder(project_),
                                                                      *project, edit->patches);
            !stored) {
            return output.fail(stored.error());
        }
        const auto differences = differencesIn(edit->patches);
        const char* verb = dryRun_ ? "Would migrate to" : "Migrated to";
        return output.succeed(
            describe(differences) + (isCurrent ? "The project already has" : verb) + " format " +
                std::to_string(projectFormat) + ".",
            {{"format", projectFormat}, {"changes", jsonOf(differences)}, {"dry_run", dryRun_}});
    }

private:
    std::string project_;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> migrateCommand() {
    return std::make_unique<Migrate>();
}

} // namespace playbench::editor::cli
