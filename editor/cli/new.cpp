#include "editor/cli/command.h"
#include "editor/project/store/samples.h"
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
        const auto plan = planNewProject(folder_, sample_);
        if (const Status written = !plan     ? plan.error()
                                   : dryRun_ ? Done{}
                                             : commitFiles(folder_, *plan);
            !written) {
            return output.fail(written.error());
        }
        Json files = Json::array();
        std::string listing;
        for (const FileChange& file : *plan) {
            files.push_back(file.file);
            listing += file.file + "\n";
        }
        return output.succeed(
            (dryRun_ ? listing + "Would write " : "Wrote ") + countOf(files.size(), "file") +
                " from the " + sample_ + " sample to " + folder_ +
                ".\nOnce it is in git, 'playbench setup' turns on merging by field.",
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
