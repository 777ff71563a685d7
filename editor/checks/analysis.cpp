#include "editor/checks/analysis.h"

#include "editor/checks/checks.h"
#include "editor/project/parallel.h"
#include "editor/project/text/outline.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

struct Report {
    std::vector<Diagnostic> diagnostics;
    std::set<Reading> readings;
};

void locate(const Project& project, std::vector<Diagnostic>& diagnostics) {
    std::map<RecordKey, Outline> outlines;
    for (Diagnostic& diagnostic : diagnostics) {
        auto outline = outlines.find(diagnostic.record);
        if (outline == outlines.end()) {
            const auto text = fileTextOf(*project.find(diagnostic.record));
            outline = outlines.emplace(diagnostic.record, text.value_or("")).first;
        }
        diagnostic.position = outline->second.positionOf(diagnostic.pointer, diagnostic.inKey);
    }
}

Report inspect(const ResolvedProject& project, const RecordKey& key) {
    const RecordPtr record = project.project().find(key);
    if (!record) {
        return {};
    }
    Report report;
    if (record->value) {
        Inspection inspection(project, key);
        for (const auto check : checks) {
            check(inspection);
        }
        report = {inspection.takeDiagnostics(), inspection.takeReadings()};
        locate(project.project(), report.diagnostics);
    }
    report.diagnostics.insert(report.diagnostics.end(), record->faults.begin(),
                              record->faults.end());
    return report;
}

auto sortKey(const Diagnostic& diagnostic) {
    return std::tie(diagnostic.file, diagnostic.position, diagnostic.pointer, diagnostic.code,
                    diagnostic.message);
}

} // namespace

Analysis::Analysis(Project project) : resolved_(std::move(project)) {
    std::vector<RecordKey> keys;
    for (const RecordPtr& record : this->project().allRecords()) {
        keys.push_back(record->key);
    }
    check(keys);
}

std::size_t Analysis::count(Severity severity) const {
    return std::ranges::count(diagnostics_, severity, &Diagnostic::severity);
}

std::set<RecordKey> Analysis::apply(const ChangeSet& changes) {
    ResolvedProject::Effects effects = resolved_.apply(changes);
    std::set<RecordKey> stale = effects.values;
    const auto addReaders = [&](Reading::Kind kind, const RecordKey& key) {
        if (const auto readers = readers_.find({kind, key}); readers != readers_.end()) {
            stale.insert(readers->second.begin(), readers->second.end());
        }
    };
    for (const RecordKey& key : effects.values) {
        addReaders(Reading::Kind::Value, key);
    }
    for (const RecordKey& key : effects.users) {
        addReaders(Reading::Kind::Users, key);
    }
    for (const RecordKey& key : effects.existence) {
        addReaders(Reading::Kind::Existence, {key.type, lowerCase(key.id)});
        addReaders(Reading::Kind::Ids, {key.type, ""});
    }
    check({stale.begin(), stale.end()});
    return std::move(effects.values);
}

void Analysis::check(const std::vector<RecordKey>& keys) {
    std::vector<Report> reports(keys.size());
    forEachIndexInParallel(
        keys.size(), [&](std::size_t index) { reports[index] = inspect(resolved_, keys[index]); });
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const RecordKey& key = keys[index];
        std::set<Reading>& readings = readings_[key];
        for (const Reading& reading : readings) {
            readers_[reading].erase(key);
        }
        readings = std::move(reports[index].readings);
        for (const Reading& reading : readings) {
            readers_[reading].insert(key);
        }
        findings_.erase(key);
        if (!reports[index].diagnostics.empty()) {
            findings_[key] = std::move(reports[index].diagnostics);
        }
    }
    lastCheckCount_ = keys.size();
    gatherDiagnostics();
}

void Analysis::gatherDiagnostics() {
    // A wrong value is found again in every record that inherits it. Its own record speaks first.
    diagnostics_ = project().faults();
    std::set<std::tuple<std::string_view, std::string_view, std::string_view>> reported;
    for (const bool inherited : {false, true}) {
        for (const auto& [key, findings] : findings_) {
            for (const Diagnostic& finding : findings) {
                if ((finding.record != key) != inherited ||
                    (!reported.emplace(finding.file, finding.pointer, finding.code).second &&
                     inherited)) {
                    continue;
                }
                diagnostics_.push_back(finding);
                diagnostics_.back().message += inherited ? " (Inherited by " + key.id + ".)" : "";
            }
        }
    }
    // An error can hide a use, as in a file that does not parse, and the fix would delete it.
    if (count(Severity::Error) != 0) {
        std::erase_if(diagnostics_, [](const Diagnostic& one) { return one.code == unusedCode; });
    }
    std::ranges::sort(diagnostics_, {}, sortKey);
    const auto repeats = std::ranges::unique(diagnostics_);
    diagnostics_.erase(repeats.begin(), repeats.end());
}

} // namespace playbench::editor
