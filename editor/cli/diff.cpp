#include "editor/cli/command.h"
#include "editor/export/versions.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Diff final : public Command {
public:
    std::string name() const override { return "diff"; }
    std::string help() const override { return "Show what differs, by record and field"; }

    std::vector<Argument> arguments() override {
        return {{"OLD", "A project, a bundle or git:REV", &old_, true},
                {"NEW", "A project, a bundle or git:REV", &new_, true},
                {"--exit-code", "Exit with 1 if they differ", &exitCode_}};
    }

    int run(const Output& output) const override {
        const auto versions = loadVersions(old_, new_);
        if (!versions) {
            return output.fail(versions.error());
        }
        const auto differences = differencesIn(patchesBetween(versions->first, versions->second));
        output.succeed(differences.empty()
                           ? "No differences."
                           : describe(differences) +
                                 countOf(differences.size(), "record differs", "records differ") +
                                 ".",
                       {{"changes", jsonOf(differences)}});
        return exitCode_ && !differences.empty() ? 1 : 0;
    }

private:
    std::string old_;
    std::string new_;
    bool exitCode_ = false;
};

} // namespace

std::unique_ptr<Command> diffCommand() {
    return std::make_unique<Diff>();
}

} // namespace playbench::editor::cli
