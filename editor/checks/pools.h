#pragma once

#include "editor/checks/inspection.h"

/// What modes and shops can bring into play, read from records that may be broken.
namespace playbench::editor {

/// `otherwise` unless there is a number at `pointer`.
double numberAt(const Json* value, std::string_view pointer, double otherwise = 0);
bool isSetAt(const Json* value, std::string_view pointer);
std::string textAt(const Json* value, std::string_view pointer);
/// Empty unless there is a list at `pointer`.
const Json& listAt(const Json* value, std::string_view pointer);

/// Whether the owner's list at `pointer` has the id or is empty, which means everything.
bool poolHolds(const Json* owner, std::string_view pointer, const std::string& id);

/// Whether any bracket may give the tier a chance.
bool canRoll(const Json* shop, const std::string& tier);

bool sells(Inspection& record, const RecordKey& shop, const RecordKey& item);

/// The levels that the generators of a mode's floors can pick as rooms, without their start rooms.
std::set<std::string> roomsOf(Inspection& mode);

} // namespace playbench::editor
