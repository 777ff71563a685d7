#include "editor/cli/command.h"
#include "editor/project/parallel.h"
#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

/// The record as it is if it cannot be rewritten safely, or needs no rewriting.
RecordPtr formatted(const Project& project, const RecordPtr& record) {
    if (!record->isEditable() ||
        !project.catalog().faultOf(schema::fileOfType(record->key.type)).empty()) {
        return record;
    }
    const RecordPtr canonical =
        makeRecord(record->key, project.schemaOf(record->key.type), *record->value);
    return canonical->bytes == record->bytes ? record : canonical;
}

class Format final : public Command {
public:
    std::string name() const override { return "fmt"; }
    std::string help() const override { return "Write every record in the canonical form"; }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"--check", "Write nothing, and fail if a file would change", &check_},
                {"--dry-run", "List the files and write nothing", &dryRun_}};
    }

    int run(const Output& output) const override {
        const auto project = loadProject(project_);
        if (!project) {
            return output.fail(project.error());
        }
        const std::vector<RecordPtr> records = project->allRecords();
        std::vector<Patch> patches(records.size());
        forEachIndexInParallel(records.size(), [&](std::size_t index) {
            patches[index] = {records[index]->key, records[index],
                              formatted(*project, records[index])};
        });
        std::erase_if(patches, [](const Patch& patch) { return patch.before == patch.after; });
        const bool writes = !check_ && !dryRun_;
        if (const Status stored =
                writes ? storePatches(projectFolder(project_), *project, patches) : Done{};
            !stored) {
            return output.fail(stored.error());
        }
        std::vector<Diagnostic> faults;
        for (const RecordPtr& record : records) {
            faults.insert(faults.end(), record->faults.begin(), record->faults.end());
        }
        Json files = Json::array();
        std::string listing;
        for (const Patch& patch : patches) {
            files.push_back(patch.key.file());
            listing += patch.key.file() + "\n";
        }
        return output.report(faults,
                             listing + (writes ? "Rewrote " : "Would rewrite ") +
                                 countOf(files.size(), "file") + ".",
                             {{"files", files}, {"dry_run", !writes}},
                             !faults.empty() || (check_ && !patches.empty()) ? 1 : 0);
    }

private:
    std::string project_;
    bool check_ = false;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Command> formatCommand() {
    return std::make_unique<Format>();
}

} // namespace playbench::editor::cli
