#pragma once

#include "editor/dialogue/completion.h"
#include "editor/dialogue/flow.h"
#include "editor/ui/base/document/document.h"
#include "editor/ui/widgets/quick/row_model.h"

namespace playbench::editor::ui {

/// What the dialogue editor shows of a dialogue.

constexpr auto scriptRoles = "number isChoice isTarget speaker usualSpeaker tint speech condition "
                             "action jump problem problemTint faults";
RowModel::Rows scriptRowsOf(const Document& document, const RecordKey& key,
                            const dialogue::Flow& flow);

constexpr auto outlineRoles = "row depth icon label isMuted";
RowModel::Rows outlineRowsOf(const dialogue::Flow& flow);

/// Those of all dialogues and NPCs that start with `typed` and go on, this dialogue's first.
std::vector<dialogue::Completion> completeSpeaker(const Document& document, const RecordKey& key,
                                                  const QString& typed);
/// Tells "Old Tom: " from "Listen to me: ".
bool isLikelyASpeaker(const Document& document, const RecordKey& key, const QString& name);

/// Stand for a jump's target beside lines and the end.
constexpr int runsOn = -3;
constexpr int newLine = -4;

struct JumpChoice {
    dialogue::Completion completion;
    int target = runsOn;
};

/// The targets whose number, id or text has `typed`.
std::vector<JumpChoice> completeJump(const dialogue::Flow& flow, const QString& typed);

} // namespace playbench::editor::ui
