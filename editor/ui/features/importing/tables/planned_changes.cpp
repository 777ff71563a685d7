#include "editor/ui/features/importing/tables/planned_changes.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/tables/tables_preview.h"
#include "editor/ui/widgets/dialogs/change_list.h"

#include <QLineEdit>
#include <QVBoxLayout>

namespace playbench::editor::ui {

PlannedChanges::PlannedChanges() : list_(new ChangeList), filter_(new QLineEdit) {
    list_->listNewRecordsLast();
    filter_->setObjectName("findChange");
    filter_->setAccessibleName("Find a record");
    filter_->setPlaceholderText("Find a record by its id");
    filter_->setClearButtonEnabled(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_, 1);
    layout->addWidget(filter_);
    filter_->hide();
    setFocusProxy(list_);
    connect(filter_, &QLineEdit::textChanged, this, &PlannedChanges::refresh);
}

void PlannedChanges::showChanges(std::shared_ptr<const TablesPreview> preview) {
    preview_ = std::move(preview);
    refresh();
}

void PlannedChanges::refresh() {
    const Result<ImportPlan>& plan = preview_->plan;
    const auto all = plan ? std::span(plan->changes.patches) : std::span<const Patch>();
    const bool isLong = all.size() > ChangeList::mostRecords;
    const QString wanted = isLong ? filter_->text().trimmed() : "";
    std::vector<Patch> shown;
    std::ranges::copy_if(all, std::back_inserter(shown), [&](const Patch& patch) {
        return wanted.isEmpty() || qt(patch.key.name()).contains(wanted, Qt::CaseInsensitive);
    });
    // What is overwritten must not be lost among what is new.
    std::ranges::stable_partition(shown,
                                  [](const Patch& patch) { return patch.before != nullptr; });
    const std::size_t count = shown.size();
    shown.resize(std::min(count, ChangeList::mostRecords));
    list_->showChanges(preview_->after, shown, count - shown.size());
    list_->setPlaceholder(!plan || plan->errorCount() != 0
                              ? "Nothing changes while there are errors."
                          : isLong ? "No such record changes."
                                   : "None");
    filter_->setVisible(isLong);
}

} // namespace playbench::editor::ui
