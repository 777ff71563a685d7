#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

#include <nlohmann/json.hpp>

#include <functional>

namespace playbench::editor {

/// The record, or why its fields cannot be edited.
Result<RecordPtr> editableRecord(const Project& project, const RecordKey& key);

/// One record while it is being edited. The changes return whether there was such a place.
class Draft {
public:
    /// The record must be editable. It need not be in the project yet.
    Draft(const Project& project, RecordPtr record);

    Json& value() { return value_; }

    /// What typing over the field would replace: its own value, or else the inherited or default
    /// one before the record's `multiply`. Null if it has none.
    const Json* valueAt(const std::string& pointer) const;

    /// The schema there, for the variants as they are now; null if there is none.
    const schema::Node* nodeAt(const std::string& pointer) const;

    /// The record's own value at `pointer`, made if need be; null if nothing can be there. An
    /// inherited or default list or map on the way becomes the record's own.
    Json* own(const std::string& pointer);

    /// Setting the `kind` of a variant switches it.
    bool set(const std::string& pointer, Json value);
    bool remove(const std::string& pointer);
    /// Keeps the fields that the new kind has too.
    bool switchKind(const std::string& pointer, const std::string& kind);

    Patch finish();
    ChangeSet finish(const std::string& verb, const std::string& pointer);

private:
    Json seedFor(const std::string& pointer) const;

    const Project& project_;
    const schema::Node& root_;
    RecordPtr record_;
    Json value_;
    Json inherited_;
    Json resolved_;
};

/// Runs `change` with each index into `places` and a draft of that place's record, in order within
/// a record. It is one step, at a cost in proportion to the places. Any failure fails it all.
Result<ChangeSet> editPlaces(const Project& project, const std::vector<Location>& places,
                             const std::string& label,
                             const std::function<Status(Draft&, std::size_t)>& change);

/// The failure for a change at a place that the record does not have.
Error nothingAt(const Location& place);

} // namespace playbench::editor
