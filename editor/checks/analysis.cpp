#include "editor/checks/analysis.h"

#include "editor/checks/checks.h"
#include "editor/checks/severities.h"
#include "editor/checks/shared_work.h"
#include "editor/checks/survey/survey.h"
#include "editor/project/link_files.h"
#include "editor/project/parallel.h"
#include "editor/project/text/outline.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <unordered_set>

namespace playbench::editor {
namespace {

bool comesFirst(const Diagnostic& left, const Diagnostic& right) {
    const auto keyOf = [](const Diagnostic& one) {
        return std::tie(one.file, one.position, one.pointer, one.code, one.message);
    };
    return keyOf(left) < keyOf(right);
}

/// Whether the finding says that nothing in the project does something.
bool restsOnAbsence(std::string_view code) {
    constexpr std::array<std::string_view, 7> codes = {
        unusedCode,    neverAppearsCode,     noEffectCode,         "unset-flag",
        "unknown-tag", "unreachable-recipe", "synergy-unreachable"};
    return std::ranges::find(codes, code) != codes.end();
}

/// `files` and `added` are sorted.
void splice(std::vector<Diagnostic>& list, const std::vector<std::string>& files,
            std::vector<Diagnostic> added) {
    std::erase_if(
        list, [&](const Diagnostic& one) { return std::ranges::binary_search(files, one.file); });
    const std::ptrdiff_t kept = std::ssize(list);
    list.reserve(list.size() + added.size());
    std::ranges::move(added, std::back_inserter(list));
    std::ranges::inplace_merge(list, list.begin() + kept, comesFirst);
}

std::unordered_set<std::size_t> readingsAffectedBy(const ResolvedProject::Effects& effects) {
    std::unordered_set<std::size_t> readings;
    for (const RecordKey& key : effects.values) {
        readings.insert(Reading{Reading::Kind::Value, key}.hash());
    }
    for (const RecordKey& key : effects.users) {
        readings.insert(Reading{Reading::Kind::Users, key}.hash());
    }
    for (const RecordKey& key : effects.existence) {
        readings.insert(Reading{Reading::Kind::Existence, {key.type, lowerCase(key.id)}}.hash());
        readings.insert(Reading{Reading::Kind::Ids, {key.type, ""}}.hash());
    }
    return readings;
}

} // namespace

void locate(const Project& project, std::vector<Diagnostic>& diagnostics) {
    std::map<RecordKey, Outline> outlines;
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.code == unusedCode || diagnostic.code == neverAppearsCode) {
            continue;
        }
        auto outline = outlines.find(diagnostic.record);
        if (outline == outlines.end()) {
            const auto text = fileTextOf(*project.find(diagnostic.record));
            outline = outlines.emplace(diagnostic.record, text.value_or("")).first;
        }
        diagnostic.position = outline->second.positionOf(diagnostic.pointer, diagnostic.inKey);
    }
}

Analysis::Analysis(Project project)
    : resolved_(std::move(project)), survey_(std::make_shared<const Survey>(resolved_)) {
    std::vector<RecordKey> keys;
    for (const RecordPtr& record : this->project().allRecords()) {
        keys.push_back(record->key);
    }
    reports_.reserve(keys.size());
    check(keys);
    setFaults(this->project().faults());
}

const std::vector<Diagnostic>& Analysis::diagnostics() const {
    return showsAll_ ? all_ : certain_;
}

std::size_t Analysis::count(Severity severity) const {
    return counts_[static_cast<std::size_t>(severity)];
}

std::set<RecordKey> Analysis::apply(const ChangeSet& changes) {
    const auto affectsAll = [](const Patch& patch) {
        return patch.key.isSchema() ||
               (patch.key == RecordKey::project() && changesSeverities(patch));
    };
    if (std::ranges::any_of(changes.patches, affectsAll)) {
        return applyToAll(changes);
    }
    if (raisesToError(project())) {
        // The story is checked again only once there is no error.
        setStory({});
    }
    ResolvedProject::Effects effects = resolved_.apply(changes);
    std::vector<RecordKey> stale(effects.values.begin(), effects.values.end());
    // A pass over 50,000 records takes a few milliseconds. An index would slow every load.
    auto affected = readingsAffectedBy(effects);
    if (auto next = survey_->after(resolved_, effects.values)) {
        for (const Atom atom : next->differencesFrom(*survey_)) {
            affected.insert(atom);
        }
        survey_ = std::move(next);
    }
    const auto isAffected = [&](std::size_t reading) { return affected.contains(reading); };
    for (const auto& [key, report] : reports_) {
        if (std::ranges::any_of(report.readings, isAffected) && !effects.values.contains(key)) {
            stale.push_back(key);
        }
    }
    check(stale);
    std::set<RecordKey> silenced;
    for (const Patch& patch : changes.patches) {
        if (!isLink(patch.key) && changesSeverities(patch)) {
            silenced.insert(patch.key);
        }
    }
    refresh(silenced);
    return std::move(effects.values);
}

std::set<RecordKey> Analysis::applyToAll(const ChangeSet& changes) {
    *this = Analysis(project().with(changes.patches));
    const std::vector<RecordKey> patched = changes.keys();
    std::set<RecordKey> keys(patched.begin(), patched.end());
    std::erase_if(keys, isLink);
    for (const RecordPtr& record : project().allRecords()) {
        keys.insert(keys.end(), record->key);
    }
    return keys;
}

void Analysis::setFaults(std::vector<Diagnostic> faults) {
    std::vector<std::string> files;
    for (const Diagnostic& fault : project().faults()) {
        files.push_back(fault.file);
    }
    if (!files.empty() || !faults.empty()) {
        resolved_.setFaults(faults);
        replaceDiagnostics(std::move(files), std::move(faults));
    }
}

void Analysis::setStory(std::vector<Diagnostic> diagnostics) {
    std::set<RecordKey> affected;
    for (const auto& former : std::exchange(story_, {})) {
        affected.insert(former.first);
    }
    for (Diagnostic& diagnostic : diagnostics) {
        affected.insert(diagnostic.record);
        story_[diagnostic.record].push_back(std::move(diagnostic));
    }
    refresh(affected);
}

Analysis::Report Analysis::inspect(const RecordKey& key,
                                   const std::shared_ptr<SharedWork>& shared) const {
    const RecordPtr record = project().find(key);
    if (!record) {
        return {};
    }
    Report report;
    if (record->value) {
        Inspection inspection(resolved_, *survey_, key, shared);
        for (const auto check : checks) {
            check(inspection);
        }
        report = {inspection.takeDiagnostics(), inspection.takeReadings()};
        locate(project(), report.findings);
    }
    report.findings.insert(report.findings.end(), record->faults.begin(), record->faults.end());
    return report;
}

void Analysis::check(const std::vector<RecordKey>& keys) {
    std::vector<Report> reports(keys.size());
    const auto shared = std::make_shared<SharedWork>();
    forEachIndexInParallel(
        keys.size(), [&](std::size_t index) { reports[index] = inspect(keys[index], shared); });
    std::set<RecordKey> affected;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const RecordKey& key = keys[index];
        Report& report = reports_[key];
        const Report old = std::exchange(report, std::move(reports[index]));
        if (old.findings == report.findings) {
            continue;
        }
        for (const Diagnostic& finding : old.findings) {
            affected.insert(finding.record);
            if (finding.record != key) {
                heirsWithFindings_[finding.record].erase(key);
            }
        }
        for (const Diagnostic& finding : report.findings) {
            affected.insert(affected.end(), finding.record);
            if (finding.record != key) {
                heirsWithFindings_[finding.record].insert(key);
            }
        }
    }

    for (const RecordKey& key : keys) {
        if (!project().find(key) && story_.erase(key) != 0) {
            affected.insert(key);
        }
    }
    lastCheckCount_ = keys.size();
    refresh(affected);
}

void Analysis::refresh(const std::set<RecordKey>& affected) {
    std::vector<std::string> files;
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(affected.size());
    for (const RecordKey& key : affected) {
        files.push_back(key.file());
        std::ranges::move(diagnosticsIn(key), std::back_inserter(diagnostics));
    }
    if (!files.empty()) {
        replaceDiagnostics(std::move(files), std::move(diagnostics));
    }
}

std::vector<Diagnostic> Analysis::diagnosticsIn(const RecordKey& key) const {
    std::vector<Diagnostic> diagnostics;
    std::ranges::copy_if(reports_.at(key).findings, std::back_inserter(diagnostics),
                         [&](const Diagnostic& finding) { return finding.record == key; });
    if (const auto told = story_.find(key); told != story_.end()) {
        diagnostics.insert(diagnostics.end(), told->second.begin(), told->second.end());
    }
    const auto heirs = heirsWithFindings_.find(key);
    if (heirs == heirsWithFindings_.end()) {
        return diagnostics;
    }
    // A wrong value is found again in every record that inherits it. Its own record speaks first.
    std::set<std::pair<std::string, std::string>> reported;
    for (const Diagnostic& own : diagnostics) {
        reported.emplace(own.pointer, own.code);
    }
    for (const RecordKey& heir : heirs->second) {
        for (const Diagnostic& finding : reports_.at(heir).findings) {
            if (finding.record == key && reported.emplace(finding.pointer, finding.code).second) {
                diagnostics.push_back(finding);
                diagnostics.back().message += " (Inherited by " + heir.id + ".)";
            }
        }
    }
    return diagnostics;
}

void Analysis::replaceDiagnostics(std::vector<std::string> files,
                                  std::vector<Diagnostic> diagnostics) {
    applySeverities(project(), diagnostics);
    std::ranges::sort(files);
    if (!std::ranges::is_sorted(diagnostics, comesFirst)) {
        std::ranges::sort(diagnostics, comesFirst);
    }
    diagnostics.erase(std::ranges::unique(diagnostics).begin(), diagnostics.end());
    std::vector<Diagnostic> others;
    std::ranges::copy_if(diagnostics, std::back_inserter(others),
                         [](const Diagnostic& one) { return !restsOnAbsence(one.code); });
    splice(certain_, files, std::move(others));
    splice(all_, files, std::move(diagnostics));
    showsAll_ = std::ranges::count(certain_, Severity::Error, &Diagnostic::severity) == 0;
    counts_ = {};
    for (const Diagnostic& diagnostic : this->diagnostics()) {
        ++counts_[static_cast<std::size_t>(diagnostic.severity)];
    }
}

} // namespace playbench::editor
