#pragma once

#include "editor/project/record.h"
#include "editor/schema/node.h"

/// Between a record and the bytes of its file.
namespace playbench::editor {

/// Never fails: what is wrong with the bytes becomes the record's faults.
RecordPtr readRecord(const RecordKey& key, std::string bytes);

/// A record whose bytes are the canonical form of `value`.
RecordPtr makeRecord(const RecordKey& key, const schema::Node& schema, Json value);

/// UTF-8 with LF, keys in the schema's order and then by name, and a value a line.
std::string canonicalText(const schema::Node& schema, const Json& value);

} // namespace playbench::editor
