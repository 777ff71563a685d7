#pragma once

#include "editor/story/links.h"
#include "editor/ui/base/document/document.h"

#include <QStringList>

namespace playbench::editor::ui {

/// The lines of a node below its title, in lists of one length.
struct NodeCard {
    QStringList icons;
    QStringList labels;
    /// "0/3" and the like, at the right.
    QStringList counts;
    /// Where a click on each leads.
    std::vector<Location> places;
};

/// `links` is null while the project has had no content without errors, or lacks this quest there.
NodeCard cardOf(const Document& document, const RecordKey& quest, const story::QuestLinks* links);

/// For an upgrade or a skill: what it costs, and what it does.
NodeCard cardOfPower(const Document& document, const RecordKey& key);

} // namespace playbench::editor::ui
