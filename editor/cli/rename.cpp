#include "editor/project/refactor/rename.h"

#include "editor/cli/command.h"
#include "editor/project/store/portable_names.h"
#include "editor/project/store/storage.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Rename final : public Command {
public:
    std::string name() const override { return "rename"; }
    std::string help() const override {
        return "Give a record another id, and rewrite all that names it";
    }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"RECORD", "TYPE/ID, such as enemies/walker", &record_, true},
                {"NEW_ID", "Its new id", &id_, true},
                {"--dry-run", "Show the changes and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        const RecordKey key = RecordKey::parse(record_);
        const auto project = loadProject(project_);
        const Edit edit =
            project ? renameRecord(ResolvedProject(*project), key, id_) : project.error();
        if (!edit) {
            return output.fail(edit.error());
        }
        if (const Status stored =
                dryRun_ ? Done{} : storePatches(projectFolder(project_), *project, edit->patches);
            !stored) {
            return output.fail(stored.error());
        }
        const auto differences = differencesIn(edit->patches);
        const std::string renamed = RecordKey{key.type, id_}.name();
        return output.report(unportableRecord({key.type, id_}),
                             describe(differences) + (dryRun_ ? "Would rename " : "Renamed ") +
                                 key.name() + " to " + renamed + ", and " +
                                 (dryRun_ ? "change " : "changed ") +
                                 countOf(edit->patches.size() - 2, "other record") + ".",
                             {{"from", key.name()},
                              {"to", renamed},
                              {"dry_run", dryRun_},
                              {"changes", jsonOf(differences)}},
                             0);
    }

private:
    std::string project_;
    std::string record_;
    std::string id_;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> renameCommand() {
    return std::make_unique<Rename>();
}

} // namespace playbench::editor::cli
