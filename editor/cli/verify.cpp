#include "editor/cli/command.h"
#include "editor/export/export.h"
#include "editor/story/story_check.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Verify final : public Command {
public:
    std::string name() const override { return "verify"; }
    std::string help() const override { return "Check a bundle's hashes and content"; }

    std::vector<Argument> arguments() override {
        return {{"BUNDLE", "An exported bundle", &file_, true}};
    }

    int run(const Output& output) const override {
        const auto bundle = bundle::read(file_);
        if (!bundle) {
            return output.fail(bundle.error());
        }
        Analysis analysis(projectOf(*bundle));
        story::addStoryCheck(analysis);
        if (const std::size_t errors = analysis.count(Severity::Error); errors != 0) {
            return output.fail({file_ + ": Its content has " + countOf(errors, "error") + "."},
                               analysis.diagnostics());
        }
        if (const auto content = content::Content::load(bundle->records); !content) {
            return output.fail({file_ + ": " + content.error().message});
        }
        const std::size_t records = analysis.project().recordCount();
        return output.report(
            analysis.diagnostics(),
            file_ + " is sound: " + countOf(records, "record") + ", content hash " +
                bundle->contentHash + ".",
            {{"name", bundle->name}, {"content_hash", bundle->contentHash}, {"records", records}},
            0);
    }

private:
    std::string file_;
};

} // namespace

std::unique_ptr<Command> verifyCommand() {
    return std::make_unique<Verify>();
}

} // namespace playbench::editor::cli
