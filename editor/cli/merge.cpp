#include "editor/cli/command.h"
#include "editor/project/compare/file_merge.h"
#include "editor/project/resolve.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Merge final : public Command {
public:
    std::string name() const override { return "merge"; }
    std::string help() const override {
        return "Merge three versions of a record's file, as a git merge driver";
    }

    std::vector<Argument> arguments() override {
        return {{"BASE", "The common ancestor", &base_, true},
                {"OURS", "Our version, which the result replaces", &ours_, true},
                {"THEIRS", "Their version", &theirs_, true},
                {"--path", "Where the record lives, which tells its type", &path_},
                {"--prefer", "Settle conflicts for one side: ours or theirs", &preferred_},
                {"--dry-run", "List the conflicts and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        if (!preferred_.empty() && preferred_ != "ours" && preferred_ != "theirs") {
            return output.fail(
                {"--prefer must be ours or theirs, not " + inQuotes(preferred_) + ".",
                 Fault::Usage});
        }
        const std::string file = path_.empty() ? ours_ : path_;
        std::vector<Conflict> conflicts;
        const auto text = mergeFiles({base_, ours_, theirs_, path_}, [&](const Conflict& conflict) {
            conflicts.push_back(conflict);
            return preferred_ == "theirs" ? Side::Theirs : Side::Ours;
        });
        if (!text) {
            return output.fail({file + ": " + text.error().message, text.error().fault});
        }
        if (const Status written = dryRun_ ? Done{} : writeFileAtomically(ours_, *text); !written) {
            return output.fail(written.error());
        }
        const bool isSettled = conflicts.empty() || !preferred_.empty();
        std::string lines;
        Json list = Json::array();
        for (const Conflict& conflict : conflicts) {
            lines += file + ": conflict in " + pathOfPointer(conflict.place.pointer) + ": ours " +
                     shown(conflict.ours) + ", theirs " + shown(conflict.theirs) + ", base " +
                     shown(conflict.base) + "\n";
            list.push_back(toJson(conflict));
        }
        output.succeed(lines + (isSettled
                                    ? "Merged " + file + "."
                                    : "Merged the rest of " + file + ", which has our value in " +
                                          countOf(conflicts.size(), "conflict") +
                                          ". Check it before you commit."),
                       {{"file", file}, {"dry_run", dryRun_}, {"conflicts", list}});
        return isSettled ? 0 : 1;
    }

private:
    static std::string shown(const JsonPtr& value) { return value ? value->dump() : "nothing"; }

    static Json toJson(const Conflict& conflict) {
        Json json = {{"pointer", conflict.place.pointer}};
        for (const auto& [side, value] : {std::pair{"base", conflict.base},
                                          {"ours", conflict.ours},
                                          {"theirs", conflict.theirs}}) {
            if (value) {
                json[side] = *value;
            }
        }
        return json;
    }

    std::string base_;
    std::string ours_;
    std::string theirs_;
    std::string path_;
    std::string preferred_;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> mergeCommand() {
    return std::make_unique<Merge>();
}

} // namespace playbench::editor::cli
