#include "editor/cli/command.h"
#include "editor/merge/commit_hook.h"
#include "editor/project/resolve.h"
#include "editor/project/store/storage.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Precommit final : public Command {
public:
    std::string name() const override { return "precommit"; }
    std::string help() const override {
        return "Stop the commit of half a save, or of a merge that is wrong across files, as a git "
               "hook";
    }

    std::vector<Argument> arguments() override {
        return {
            {"PROJECT", "The project's folder", &project_, true},
            {"CAUSE", "What git hands the hook first: the message's file, or \"rebase\"", &cause_}};
    }

    int run(const Output& output) const override {
        const std::filesystem::path folder = projectFolder(project_);
        if (isHalfReplaced(folder)) {
            return output.fail(
                {"A save in " + folder.string() +
                 " was interrupted, and some of its files are old and some new. Run "
                 "'playbench validate' on the project to put that right, and commit again."});
        }
        const bool isRebase = cause_ == "rebase";
        const auto repair = isRebase ? repairFinishedRebase(folder)
                                     : repairPendingMerge(folder, cause_.ends_with("MERGE_MSG"));
        if (!repair) {
            // Any other status would let the commit go on.
            return output.fail({repair.error().message, Fault::Content});
        }
        std::string text;
        Json conflicts = Json::array();
        for (const std::string& file : repair->files) {
            text += file +
                    ": names entries that the other side moved, and has been rewritten and " +
                    (isRebase ? "committed.\n" : "staged.\n");
        }
        for (const Conflict& conflict : repair->conflicts) {
            text += conflict.place.key.file() + ": conflict in " +
                    pathOfPointer(conflict.place.pointer) + ": " + editor::describe(conflict) +
                    "\n";
            conflicts.push_back(editor::jsonOf(conflict));
            conflicts.back()["file"] = conflict.place.key.file();
        }
        if (!text.empty() || output.format() == "json") {
            output.succeed(
                text + (conflicts.empty()
                            ? (isRebase ? "There is nothing more to do."
                                        : "Run 'git commit' to go on.")
                            : "Choose in the editor, or with 'playbench resolve', and commit."),
                {{"files", repair->files}, {"conflicts", conflicts}});
        }
        return text.empty() ? 0 : 1;
    }

private:
    std::string project_;
    std::string cause_;
};

} // namespace

std::unique_ptr<Command> precommitCommand() {
    return std::make_unique<Precommit>();
}

} // namespace playbench::editor::cli
