#pragma once

#include "editor/exchange/files/import.h"
#include "tests/support/projects.h"

namespace playbench::tests {

/// A file, imported into a project that is only in memory.
struct FileImport {
    FileImport(const Project& before, const std::string& name, const std::string& bytes,
               const editor::Mapping& mapping = {})
        : project(before) {
        const auto planned = editor::planImport(before, name, bytes, mapping);
        messages = failureOf(planned);
        if (!planned) {
            return;
        }
        plan = *planned;
        project = before.with(plan.changes.patches);
        for (const editor::Diagnostic& diagnostic : plan.diagnostics) {
            messages.append(describe(diagnostic)).append("\n");
        }
    }

    /// As in `valueIn`.
    Json at(const std::string& field) const { return valueIn(project, field); }

    editor::ImportPlan plan = {};
    /// As it is afterwards.
    Project project;
    /// The refusal, or a line for each diagnostic.
    std::string messages;
};

} // namespace playbench::tests
