#pragma once

#include "editor/checks/inspection.h"

#include <array>

namespace playbench::editor {

/// A project with its diagnostics. After an edit, it checks only what could have changed.
class Analysis {
public:
    explicit Analysis(Project project);

    const Project& project() const { return resolved_.project(); }
    const ResolvedProject& resolved() const { return resolved_; }
    const Survey& survey() const { return *survey_; }

    /// By file and position.
    const std::vector<Diagnostic>& diagnostics() const;
    std::size_t count(Severity severity) const;

    /// Returns the records whose resolved values may have changed.
    std::set<RecordKey> apply(const ChangeSet& changes);
    /// Replaces the diagnostics about files that are no records.
    void setFaults(std::vector<Diagnostic> faults);

    /// Replaces what the story check has found, which takes too long to follow each edit.
    void setStory(std::vector<Diagnostic> diagnostics);

    /// How many records the last edit had checked again.
    std::size_t lastCheckCount() const { return lastCheckCount_; }

private:
    /// What the checks found in one record, and what they read for it.
    struct Report {
        std::vector<Diagnostic> findings;
        std::vector<std::size_t> readings;
    };

    Report inspect(const RecordKey& key, const std::shared_ptr<SharedWork>& shared) const;
    std::set<RecordKey> applyToAll(const ChangeSet& changes);
    void check(const std::vector<RecordKey>& keys);
    void refresh(const std::set<RecordKey>& affected);
    std::vector<Diagnostic> diagnosticsIn(const RecordKey& key) const;
    void replaceDiagnostics(std::vector<std::string> files, std::vector<Diagnostic> diagnostics);

    ResolvedProject resolved_;
    std::shared_ptr<const Survey> survey_;
    std::unordered_map<RecordKey, Report, RecordKeyHash> reports_;
    /// The heirs that have found something in a record's file.
    std::map<RecordKey, std::set<RecordKey>> heirsWithFindings_;
    std::vector<Diagnostic> all_;
    std::map<RecordKey, std::vector<Diagnostic>> story_;
    /// An error can hide a use, as in a file that does not parse. So while there are errors, only
    /// these are shown: the diagnostics that do not rest on something being absent.
    std::vector<Diagnostic> certain_;
    bool showsAll_ = true;
    /// Of those that are shown, by severity.
    std::array<std::size_t, 3> counts_ = {};
    std::size_t lastCheckCount_ = 0;
};

/// Gives each the line and column of its pointer.
void locate(const Project& project, std::vector<Diagnostic>& diagnostics);

} // namespace playbench::editor
