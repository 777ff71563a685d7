#include "editor/exchange/files/missing_references.h"

#include "editor/project/editing/edits.h"
#include "editor/project/parallel.h"
#include "editor/project/references.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <mutex>
#include <set>

namespace playbench::editor {
namespace {

std::vector<RecordKey> missingIn(const Project& project, const std::vector<Patch>& patches) {
    std::set<RecordKey> missing;
    std::mutex adding;
    forEachIndexInParallel(patches.size(), [&](std::size_t index) {
        const Patch& patch = patches[index];
        if (patch.key.isSchema()) {
            return;
        }
        for (const Reference& reference :
             referencesIn(project.schemaOf(patch.key.type), *patch.after->value)) {
            if (!project.find(reference.target) && !isBuiltIn(reference.target)) {
                const std::lock_guard lock(adding);
                missing.insert(reference.target);
            }
        }
    });
    return {missing.begin(), missing.end()};
}

} // namespace

void settleMissingReferences(ImportPlan& plan, const Project& after, const std::string& fileName,
                             const Mapping& mapping) {
    plan.missing = missingIn(after, plan.changes.patches);
    std::vector<RecordKey> made;
    for (const RecordKey& key : plan.missing) {
        const bool isMade = mapping.createMissing && checkNewKey(after, key);
        if (isMade) {
            made.push_back(key);
        }
        plan.diagnostics.push_back(
            {"unknown-reference",
             isMade ? Severity::Advice : Severity::Warning,
             isMade ? "The " + after.catalog().singular(key.type) + " " + inQuotes(key.id) +
                          " is missing, so it is created."
                    : describeMissing(after, key) +
                          (checkNewKey(after, key) ? " --create-missing makes it." : ""),
             {},
             fileName});
    }
    if (const Edit created = createMissing(after, made); created && !made.empty()) {
        plan.changes.append(created->patches);
    }
}

} // namespace playbench::editor
