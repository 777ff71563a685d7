#pragma once

#include "editor/exchange/links/link_plan.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/text/record_text.h"
#include "tests/support/projects.h"

namespace playbench::tests {

/// A project that is linked to a file, with no folder for either.
class LinkedSheet {
public:
    LinkedSheet(const Project& start, std::string name, const std::string& bytes,
                const editor::Mapping& mapping = {})
        : name_(std::move(name)) {
        const editor::ImportFile file = must(editor::openImportFile(name_, bytes, mapping));
        const editor::ImportPlan plan = must(planImport(start, file, mapping));
        if (plan.errorCount() != 0) {
            qFatal("%s", plan.diagnostics.front().message.c_str());
        }
        project = after(
            start, linkedImport(start, "/studio/game", "/studio/" + name_, file, mapping, plan));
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
    std::string name_;
};

} // namespace playbench::tests
