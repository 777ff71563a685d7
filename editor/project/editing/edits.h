#pragma once

#include "editor/project/editing/starting_value.h"
#include "editor/project/project.h"
#include "runtime/base/result.h"

/// What a person can do to a project. Each gives a change set and leaves the project as it is.
/// A wrong value is no reason to refuse: it is kept, and the checks report it. What depends on an
/// entry's name or position follows it; see dependents.h.
namespace playbench::editor {

using Edit = Result<ChangeSet>;

/// An inherited or default list or map on the way to the field becomes the record's own.
Edit setField(const Project& project, const RecordKey& key, const std::string& pointer, Json value);

/// Removes a list or map entry, or lets a field go back to what it inherits or its default.
Edit removeField(const Project& project, const RecordKey& key, const std::string& pointer);

/// Gives many fields one value or, without one, removes them. Setting a variant's `kind` switches
/// it.
Edit setFields(const Project& project, const std::vector<Location>& fields,
               const std::optional<Json>& value);

/// `setFields` or, for one field, `setField` or `removeField`, whose labels name it.
Edit setOrRemove(const Project& project, const std::vector<Location>& fields,
                 const std::optional<Json>& value);

/// Inserts into the list at `pointer`. An entry that can have an `id` gets a new one.
Edit insertEntry(const Project& project, const RecordKey& key, const std::string& pointer,
                 std::size_t index, Json entry);

/// Inserts a copy of the list entry at `pointer` after it.
Edit duplicateEntry(const Project& project, const RecordKey& key, const std::string& pointer);

/// Moves the list entry at `pointer` to another position in its list.
Edit moveEntry(const Project& project, const RecordKey& key, const std::string& pointer,
               std::size_t index);

/// Gives the field or map entry at `pointer` another key.
Edit renameKey(const Project& project, const RecordKey& key, const std::string& pointer,
               const std::string& name);

/// Switches the variant at `pointer`, and keeps the fields that the new kind has too.
Edit setKind(const Project& project, const RecordKey& key, const std::string& pointer,
             const std::string& kind);

Edit createRecord(const Project& project, const RecordKey& key);
/// Makes records that others refer to, each named after its id.
Edit createMissing(const Project& project, const std::vector<RecordKey>& keys);
Edit duplicateRecord(const Project& project, const RecordKey& original, const std::string& id);
Edit deleteRecord(const Project& project, const RecordKey& key);

/// Replaces the whole file, which is how one that does not parse is repaired.
Edit replaceText(const Project& project, const RecordKey& key, const std::string& text);

/// `wish`, or with the first number that makes it free: "walker_2".
std::string freeId(const Project& project, const RecordKey& wish);

} // namespace playbench::editor
