#include "editor/cli/command.h"
#include "editor/exchange/links/link_plan.h"
#include "editor/project/resolve.h"
#include "editor/project/store/storage.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

/// The links' files taken in so far, each on top of those before it.
struct Synced {
    Project project;
    std::vector<Diagnostic> diagnostics = {};
    std::string text = {};
    Json links = Json::array();
    std::size_t conflicts = 0;
    bool differs = false;
};

class Sync final : public Command {
public:
    std::string name() const override { return "sync"; }
    std::string help() const override {
        return "Take in what has changed in the linked workbooks and tables";
    }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"FILE", "Only these linked files (default: all)", &files_},
                {"--take", "The side that wins each conflict: file or project", &taken_},
                {"--check", "Write nothing, and fail if there is a change or a conflict", &check_},
                {"--dry-run", "Show the changes and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        if (!taken_.empty() && taken_ != "file" && taken_ != "project") {
            return output.fail(
                {"--take takes file or project, not " + inQuotes(taken_) + ".", Fault::Usage});
        }
        const auto project = loadProject(project_);
        const auto links = project ? chosenLinks(*project) : project.error();
        if (!links) {
            return output.fail(links.error());
        }
        Synced synced = {*project};
        for (const RecordKey& key : *links) {
            if (const Status taken = takeIn(synced, key); !taken) {
                return output.fail(taken.error(), synced.diagnostics);
            }
        }
        const bool isRefused = synced.conflicts != 0 && taken_.empty();
        const bool writes = !isRefused && !check_ && !dryRun_;
        if (const Status stored = writes ? storePatches(projectFolder(project_), *project,
                                                        patchesBetween(*project, synced.project))
                                         : Done{};
            !stored) {
            return output.fail(stored.error());
        }
        return output.report(synced.diagnostics, synced.text + verdict(synced, isRefused, writes),
                             {{"links", synced.links},
                              {"dry_run", check_ || dryRun_},
                              {"applied", writes && synced.differs}},
                             isRefused || (check_ && synced.differs) ? 1 : 0);
    }

private:
    /// A file is named by a path to it, or by its name alone.
    Result<std::vector<RecordKey>> chosenLinks(const Project& project) const {
        namespace fs = std::filesystem;
        const auto links = project.records(linkFolder);
        const auto isLinkTo = [&](const RecordPtr& link, const std::string& file) {
            const fs::path linked = projectFolder(project_) / linkedFileOf(*link);
            std::error_code failure;
            return linked.filename() == file || fs::equivalent(linked, file, failure);
        };
        for (const std::string& file : files_) {
            if (std::ranges::none_of(links,
                                     [&](const RecordPtr& link) { return isLinkTo(link, file); })) {
                return Error{"The project is not linked to " + file + ". 'import --link' links it.",
                             Fault::Usage};
            }
        }
        std::vector<RecordKey> keys;
        for (const RecordPtr& link : links) {
            if (files_.empty() || std::ranges::any_of(files_, [&](const std::string& file) {
                    return isLinkTo(link, file);
                })) {
                keys.push_back(link->key);
            }
        }
        return keys;
    }

    Status takeIn(Synced& synced, const RecordKey& key) const {
        const auto file = openLinkedFile(projectFolder(project_), *synced.project.find(key));
        const auto plan = file ? planLink(synced.project, key, *file) : file.error();
        if (!plan) {
            return plan.error();
        }
        std::ranges::copy(plan->diagnostics, std::back_inserter(synced.diagnostics));
        std::vector<Conflict> conflicts;
        const Edit edit = mergeLink(*plan, [&](const Conflict& conflict) {
            conflicts.push_back(conflict);
            return taken_ == "file" ? Side::Theirs : Side::Ours;
        });
        if (!edit) {
            return edit.error();
        }
        synced.project = synced.project.with(edit->patches);
        note(synced, plan->link, {contentDifferences(edit->patches), std::move(conflicts)});
        return Done{};
    }

    static void note(Synced& synced, const FileLink& link, const LinkDifferences& differences) {
        synced.conflicts += differences.conflicts.size();
        synced.differs = synced.differs || !differences.isEmpty();
        synced.text += link.file + ": " +
                       (differences.isEmpty() ? "up to date" : differences.summary()) + "\n" +
                       describe(differences.taken);
        Json conflicts = Json::array();
        for (const Conflict& conflict : differences.conflicts) {
            synced.text += describeConflict(conflict);
            conflicts.push_back(jsonOfConflict(conflict));
        }
        synced.links.push_back({{"file", link.file},
                                {"link", link.key.file()},
                                {"changes", jsonOf(differences.taken)},
                                {"conflicts", std::move(conflicts)}});
    }

    static std::string describeConflict(const Conflict& conflict) {
        const auto& [key, pointer] = conflict.place;
        return "conflict " + key.name() + (pointer.empty() ? "" : " ") + pathOfPointer(pointer) +
               "\n" + (conflict.reason.empty() ? "" : "  " + conflict.reason + "\n") +
               "  was:     " + briefly(conflict.base) + "\n  file:    " + briefly(conflict.theirs) +
               "\n  project: " + briefly(conflict.ours) + "\n";
    }

    static Json jsonOfConflict(const Conflict& conflict) {
        Json json = {{"record", conflict.place.key.name()}, {"pointer", conflict.place.pointer}};
        for (const auto& [side, value] : {std::pair{"was", conflict.base},
                                          {"file", conflict.theirs},
                                          {"project", conflict.ours}}) {
            if (value) {
                json[side] = *value;
            }
        }
        if (!conflict.reason.empty()) {
            json["reason"] = conflict.reason;
        }
        return json;
    }

    std::string verdict(const Synced& synced, bool isRefused, bool writes) const {
        if (synced.links.empty()) {
            return "The project has no linked files. 'import --link' links one.";
        }
        const std::string conflicts = countOf(synced.conflicts, "conflict");
        if (isRefused) {
            return "Nothing was changed, because of " + conflicts +
                   ". Choose in the editor, or with --take file or --take project.";
        }
        if (!synced.differs) {
            return "There is nothing to take in.";
        }
        return (writes ? "Applied the changes" : "Would apply the changes") +
               (synced.conflicts == 0 ? "" : ", with the " + taken_ + "'s side in " + conflicts) +
               ".";
    }

    std::string project_;
    std::vector<std::string> files_;
    std::string taken_;
    bool check_ = false;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> syncCommand() {
    return std::make_unique<Sync>();
}

} // namespace playbench::editor::cli
