#pragma once

#include "editor/exchange/files/table_choice.h"

#include <span>

namespace playbench::editor {

/// Says which later table overruled the first of `tables`, and in what. `parts` are their plans,
/// and `again` is the plan of the first after all of them, which updates a record.
std::string describeDisagreement(const ImportPlan& again, std::span<const ChosenTable> tables,
                                 std::span<const ImportPlan> parts);

} // namespace playbench::editor
