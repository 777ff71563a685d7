#include "editor/project/resolve.h"

#include "editor/cli/command.h"
#include "editor/merge/resolution.h"
#include "editor/project/store/git.h"
#include "editor/project/store/storage.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Resolve final : public Command {
public:
    std::string name() const override { return "resolve"; }
    std::string help() const override {
        return "List the conflicts that a merge left, or settle them";
    }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"RECORD", "Only those of TYPE/ID, such as enemies/walker", &record_},
                {"FIELD", "Only those in this field, such as waves.2", &field_},
                {"--take", "Keep ours, theirs, or the present value", &taken_},
                {"--dry-run", "Show the changes and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        const std::map<std::string, Choice> choices = {
            {"ours", Choice::Ours}, {"theirs", Choice::Theirs}, {"present", Choice::Present}};
        if (!taken_.empty() && !choices.contains(taken_)) {
            return output.fail(
                {"--take must be ours, theirs or present, not " + inQuotes(taken_) + ".",
                 Fault::Usage});
        }
        const auto project = loadProject(project_);
        const auto conflicts = project ? chosenConflicts(*project) : project.error();
        if (!conflicts) {
            return output.fail(conflicts.error());
        }
        std::string lines;
        Json list = Json::array();
        std::vector<Decision> decisions;
        for (const NotedConflict& noted : *conflicts) {
            lines += inFull(noted);
            list.push_back(editor::jsonOf(noted.conflict));
            list.back()["file"] = noted.conflict.place.key.file();
            decisions.push_back({noted, taken_.empty() ? Choice::Present : choices.at(taken_)});
        }
        // These are git's to settle.
        for (const Diagnostic& one : record_.empty() ? deletionConflicts(projectFolder(project_))
                                                     : std::vector<Diagnostic>()) {
            lines += one.file + "\n  " + one.message + "\n";
            if (taken_.empty()) {
                list.push_back({{"file", one.file}, {"pointer", ""}, {"reason", one.message}});
            }
        }
        const Json json = {
            {"conflicts", list}, {"resolved", !taken_.empty()}, {"dry_run", dryRun_}};
        const std::string count = countOf(list.size(), "conflict");
        if (taken_.empty()) {
            output.succeed(list.empty()
                               ? "There are no conflicts."
                               : lines + count +
                                     (decisions.empty()
                                          ? "."
                                          : ". Settle with --take ours, theirs or present."),
                           json);
            return list.empty() ? 0 : 1;
        }
        const Edit edit = resolveConflicts(*project, decisions);
        const Status stored = !edit ? edit.error()
                              : dryRun_
                                  ? Status(Done{})
                                  : storePatches(projectFolder(project_), *project, edit->patches);
        return stored ? output.succeed(
                            lines + (dryRun_ ? "Would resolve " : "Resolved ") + count + ".", json)
                      : output.fail(stored.error());
    }

private:
    Result<std::vector<NotedConflict>> chosenConflicts(const Project& project) const {
        if (record_.empty()) {
            return conflictsIn(project);
        }
        // git names a record by its file.
        const RecordKey key = RecordKey::parse(
            record_.ends_with(".json") ? record_.substr(0, record_.rfind('.')) : record_);
        const RecordPtr record = project.find(key);
        if (!record) {
            return Error{describeMissing(project, key)};
        }
        std::vector<NotedConflict> conflicts = conflictsIn(*record);
        std::erase_if(conflicts, [&](const NotedConflict& noted) {
            return !field_.empty() &&
                   !pointerIsWithin(noted.conflict.place.pointer, pointerOfPath(field_));
        });
        if (conflicts.empty() && !taken_.empty()) {
            return Error{key.file() + " has no conflict" +
                         (field_.empty() ? "" : " in " + inQuotes(field_)) + "."};
        }
        return conflicts;
    }

    static std::string inFull(const NotedConflict& noted) {
        const Conflict& conflict = noted.conflict;
        const auto line = [](const std::string& label, const JsonPtr& value) {
            return "  " + label + (value ? value->dump() : "nothing") + "\n";
        };
        const auto isPresent = [&](const JsonPtr& value) {
            return value && *value == *noted.present;
        };
        const bool isEdited =
            noted.present && !isPresent(conflict.ours) && !isPresent(conflict.theirs);
        return conflict.place.key.name() + (conflict.place.pointer.empty() ? "" : " ") +
               pathOfPointer(conflict.place.pointer) + "\n" +
               (conflict.reason.empty() ? "" : "  " + conflict.reason + "\n") +
               line("ours:    ", conflict.ours) + line("theirs:  ", conflict.theirs) +
               (conflict.base ? line("base:    ", conflict.base) : "") +
               (isEdited ? line("present: ", noted.present) : "");
    }

    std::string project_;
    std::string record_;
    std::string field_;
    std::string taken_;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> resolveCommand() {
    return std::make_unique<Resolve>();
}

} // namespace playbench::editor::cli
