#pragma once

#include "editor/checks/inspection.h"

namespace playbench::editor {

/// A project with its diagnostics. After an edit, it checks only what could have changed.
class Analysis {
public:
    explicit Analysis(Project project);

    const Project& project() const { return resolved_.project(); }
    const ResolvedProject& resolved() const { return resolved_; }

    /// By file and position.
    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
    std::size_t count(Severity severity) const;

    /// Returns the records whose resolved values may have changed.
    std::set<RecordKey> apply(const ChangeSet& changes);

    /// How many records the last edit had checked again.
    std::size_t lastCheckCount() const { return lastCheckCount_; }

private:
    void check(const std::vector<RecordKey>& keys);
    void gatherDiagnostics();

    ResolvedProject resolved_;
    std::map<RecordKey, std::vector<Diagnostic>> findings_;
    std::map<RecordKey, std::set<Reading>> readings_;
    std::map<Reading, std::set<RecordKey>> readers_;
    std::vector<Diagnostic> diagnostics_;
    std::size_t lastCheckCount_ = 0;
};

} // namespace playbench::editor
