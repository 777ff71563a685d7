#include "editor/cli/command.h"
#include "editor/merge/file_merge.h"
#include "editor/project/conflict_notes.h"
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
        const FilesToMerge files = {base_, ours_, theirs_, path_};
        std::vector<Conflict> conflicts;
        const auto text = mergeFiles(files, [&](const Conflict& conflict) {
            conflicts.push_back(conflict);
            return preferred_.empty()     ? Side::Undecided
                   : preferred_ == "ours" ? Side::Ours
                                          : Side::Theirs;
        });
        if (!text) {
            return output.fail(
                {file + ": " + text.error().message + keepBoth(files), text.error().fault});
        }
        if (const Status written = dryRun_ ? Done{} : writeFileAtomically(ours_, *text); !written) {
            return output.fail(written.error());
        }
        const bool isSettled = conflicts.empty() || !preferred_.empty();
        std::string lines;
        Json list = Json::array();
        for (const Conflict& conflict : conflicts) {
            const std::string& pointer = conflict.place.pointer;
            lines += file + ": conflict in " +
                     (pointer.empty() ? "the record" : pathOfPointer(pointer)) + ": " +
                     editor::describe(conflict) + "\n";
            list.push_back(editor::jsonOf(conflict));
        }
        output.succeed(lines + (isSettled
                                    ? "Merged " + file + "."
                                    : "Merged the rest of " + file + ", which notes " +
                                          countOf(conflicts.size(), "conflict") +
                                          ". Choose in the editor, or with 'playbench resolve'."),
                       {{"file", file}, {"dry_run", dryRun_}, {"conflicts", list}});
        return isSettled ? 0 : 1;
    }

private:
    /// git would leave only our version in the file, with no sign of theirs.
    std::string keepBoth(const FilesToMerge& files) const {
        const auto marked =
            path_.empty() || dryRun_ || !preferred_.empty() ? Error{} : markedVersions(files);
        return marked && writeFileAtomically(ours_, *marked)
                   ? " The file now has both versions, between conflict markers."
                   : "";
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
