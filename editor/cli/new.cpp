#include "editor/cli/command.h"
#include "editor/project/samples.h"
#include "editor/project/storage.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class New final : public Command {
public:
    std::string name() const override { return "new"; }
    std::string help() const override { return "Start a playable project"; }

    std::vector<Argument> arguments() override {
        return {{"DIR", "A new or empty folder", &folder_, true},
                {"--from", "The sample to start from (default: " + sample_ + ")", &sample_},
                {"--dry-run", "List the files and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        const auto project = planNewProject(folder_, sample_);
        if (!project) {
            return output.fail(project.error());
        }
        Project nothing;
        if (const Status saved = dryRun_ ? Done{} : saveProject(folder_, *project, nothing);
            !saved) {
            return output.fail(saved.error());
        }
        Json files = Json::array();
        std::string listing;
        for (const RecordPtr& record : project->allRecords()) {
            files.push_back(record->key.file());
            listing += record->key.file() + "\n";
        }
        return output.succeed((dryRun_ ? listing + "Would write " : "Wrote ") +
                                  countOf(files.size(), "file") + " from the " + sample_ +
                                  " sample to " + folder_ + ".",
                              {{"project", folder_}, {"dry_run", dryRun_}, {"files", files}});
    }

private:
    std::string folder_;
    std::string sample_{defaultSample};
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> newCommand() {
    return std::make_unique<New>();
}

} // namespace playbench::editor::cli
