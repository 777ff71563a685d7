#include "editor/ui/base/document/last_good_content.h"

#include "editor/export/playable.h"

#include <QtConcurrentRun>

namespace playbench::editor::ui {

void LastGoodContent::clear() {
    content_.reset();
    stale_.clear();
    job_.reset();
}

const content::ContentPtr& LastGoodContent::of(const Analysis& analysis) {
    constexpr std::size_t mostAtOnce = 2000;
    if ((content_ && stale_.empty()) || analysis.count(Severity::Error) != 0 || isCompiling()) {
        return content_;
    }
    if ((content_ ? stale_.size() : analysis.project().recordCount()) > mostAtOnce) {
        compileInBackground(analysis);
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

void LastGoodContent::compileInBackground(const Analysis& analysis) {
    // The loaders pass over editor-only fields, so the resolved values need no copy.
    std::vector<content::ResolvedRecord> records;
    for (const RecordPtr& record : analysis.project().allRecords()) {
        records.push_back(
            {record->key.type, record->key.id, analysis.resolved().find(record->key)->value});
    }
    stale_.clear();
    job_ = std::make_unique<QFutureWatcher<content::ContentPtr>>();
    connect(job_.get(), &QFutureWatcherBase::finished, this, [this] {
        const content::ContentPtr result = job_->result();
        job_.release()->deleteLater();
        if (result) {
            content_ = result;
            Q_EMIT compiled();
        }
    });
    job_->setFuture(QtConcurrent::run([records = std::move(records)] {
        const auto loaded = content::Content::load(records);
        return loaded ? *loaded : nullptr;
    }));
}

} // namespace playbench::editor::ui
