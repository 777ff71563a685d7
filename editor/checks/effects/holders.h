#pragma once

#include "editor/checks/survey/topics.h"

namespace playbench::editor {

/// "a player", "an enemy or a defender".
std::string describeHolders(const std::vector<Holder>& holders);

/// Whether the field serves this record alone, so that it can be judged by who has the record in
/// play. One that is inherited may have an effect in another record.
bool servesOnly(Inspection& record, const std::string& pointer);

/// Why a record that is in play works for nobody.
std::string whyItNeverWorks(const Inspection& record);

} // namespace playbench::editor
