#include "editor/ui/document/last_good_content.h"

#include "editor/export/playable.h"

namespace playbench::editor::ui {

const content::ContentPtr& LastGoodContent::of(const Analysis& analysis) {
    if ((content_ && stale_.empty()) || analysis.count(Severity::Error) != 0) {
        return content_;
    }
    const auto next = content_ ? content_->edited(playableRecords(analysis.resolved(), stale_))
                               : playableContent(analysis);
    if (next) {
        content_ = *next;
        stale_.clear();
    }
    return content_;
}

} // namespace playbench::editor::ui
