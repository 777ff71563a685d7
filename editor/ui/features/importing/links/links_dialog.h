#pragma once

#include "editor/ui/features/importing/links/link_watch.h"

class QWidget;

namespace playbench::editor::ui {

/// What follows the file's name: "is missing", "has 2 changes and 1 conflict".
QString describeState(const LinkState& state);

/// Lists the links, starting on `first`, and lets one be unlinked or pointed at a file that has
/// moved. Returns the link whose changes are to be reviewed, if any.
std::optional<RecordKey> askAboutLinks(QWidget* parent, Document& document, const LinkWatch& watch,
                                       const RecordKey& first);

} // namespace playbench::editor::ui
