#pragma once

#include "editor/exchange/extracting/table_extract.h"
#include "editor/exchange/links/link_plan.h"
#include "editor/exchange/links/linked_extract.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/text/record_text.h"
#include "tests/support/projects.h"

namespace playbench::tests {

/// A project that is linked to a file, with no folder for either.
class LinkedSheet {
public:
    LinkedSheet(Project start, std::string name, const std::string& bytes,
                const editor::Mapping& mapping = {})
        : project(std::move(start)), name_(std::move(name)) {
        import(bytes, mapping, editor::linkedImport);
    }

    /// Without --link, unless `changesOf` says so.
    void import(const std::string& bytes, const editor::Mapping& mapping = {},
                decltype(&editor::plainImport) changesOf = editor::plainImport) {
        const editor::ImportFile file = must(editor::openImportFile(name_, bytes, mapping));
        const editor::ImportPlan plan =
            must(planImportFollowingLinks(project, paths(), file, mapping));
        if (plan.errorCount() != 0) {
            qFatal("%s", plan.diagnostics.front().message.c_str());
        }
        project = after(project, changesOf(project, paths(), file, mapping, plan));
    }

    /// Empty if importing can be planned.
    std::string objectionToImporting(const std::string& bytes,
                                     const editor::Mapping& mapping) const {
        return failureOf(planImportFollowingLinks(
            project, paths(), must(editor::openImportFile(name_, bytes, mapping)), mapping));
    }

    /// Onto the linked file. Returns its bytes.
    std::string extract(const std::string& subject) {
        const editor::RecordKey key = editor::RecordKey::parse(subject);
        std::string bytes = must(extractFile(project, key, name_));
        project = after(project, linkAfterExtract(project, paths(), {key}, bytes));
        return bytes;
    }

    /// Why nothing may be extracted onto a file with these bytes; empty if it may.
    std::string objectionToExtracting(const std::string& bytes) const {
        return failureOf(checkTakenIn(project, project.records(editor::linkFolder),
                                      editor::openImportFile(name_, bytes, {})));
    }

    /// The link goes through its text, as it does on the way to a teammate.
    Result<editor::LinkPlan> plan(const std::string& bytes) const {
        const editor::RecordPtr link = project.records(editor::linkFolder).front();
        const editor::Patch reread = {link->key, link,
                                      editor::readRecord(link->key, link->bytes.value_or(""))};
        return planLink(project.with(std::array{reread}), link->key,
                        must(editor::openImportFile(name_, bytes, {})));
    }

    editor::LinkDifferences differences(const std::string& bytes) const {
        return must(differencesOfLink(must(plan(bytes))));
    }

    /// Returns the places of the conflicts, each with a space after it.
    std::string sync(const std::string& bytes, editor::Side side = editor::Side::Ours) {
        std::string places;
        project =
            after(project, mergeLink(must(plan(bytes)), [&](const editor::Conflict& conflict) {
                      places += conflict.place.key.name() + conflict.place.pointer + " ";
                      return side;
                  }));
        return places;
    }

    void set(const std::string& field, const std::string& json) {
        project = with(project, field, json);
    }
    void rename(const std::string& record, const std::string& id) {
        project = after(project, renameRecord(editor::ResolvedProject(project),
                                              editor::RecordKey::parse(record), id));
    }
    bool has(const std::string& record) const {
        return project.find(editor::RecordKey::parse(record)) != nullptr;
    }
    Json value(const std::string& field) const { return valueIn(project, field); }

    /// The duration of each wave of the table "side".
    Json durations() const {
        Json all = Json::array();
        for (const Json& wave : value("wave_tables/side/waves")) {
            all.push_back(wave.value("duration", Json()));
        }
        return all;
    }

    Project project;

private:
    editor::LinkPaths paths() const { return {"/studio/game", "/studio/" + name_}; }

    std::string name_;
};

inline std::string pestRows(const std::string& rows) {
    return "id,name,max_health,xp_value\n" + rows;
}

inline LinkedSheet linkedPests() {
    return {survivors(), "enemies.csv", pestRows("rat,Rat,10,1\nbat,Bat,20,2\n")};
}

inline std::string sideWaves(const std::string& rows) {
    return "wave,duration,max_alive,enemy_weights.walker\n" + rows;
}

inline LinkedSheet linkedWaves() {
    return {survivors(),
            "waves.csv",
            sideWaves("1,20,5,1\n2,30,15,2\n3,40,25,3\n"),
            {.type = "wave_tables/side"}};
}

} // namespace playbench::tests
