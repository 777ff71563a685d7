#include "editor/ui/features/panels/changes/changes_panel.h"

#include "editor/project/store/revisions/revision.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/dialogs/change_list.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QToolButton>
#include <QtConcurrentRun>

namespace playbench::editor::ui {

ChangesPanel::ChangesPanel(Document& document)
    : Panel("changes", "Changes"), document_(document), baseline_(new QComboBox),
      revert_(iconButton("arrow-counterclockwise", "Take back the chosen change")),
      list_(new ChangeList) {
    baseline_->setObjectName("baseline");
    baseline_->addItem("The last save", "");
    baseline_->addItem("The last commit", "HEAD");
    baseline_->setEditable(true);
    baseline_->setInsertPolicy(QComboBox::InsertAtBottom);
    baseline_->setToolTip("Or type a git revision, such as main or HEAD~3, and press Enter.");
    revert_->setObjectName("revert");
    revert_->setEnabled(false);
    auto* page = new QWidget;
    auto* bar = new QHBoxLayout;
    bar->addWidget(plainLabel("Since", "muted"));
    bar->addWidget(baseline_, 1);
    bar->addWidget(revert_);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 6, 6, 2);
    layout->addLayout(bar);
    layout->addWidget(list_);
    setWidget(page);

    timer_.setSingleShot(true);
    timer_.setInterval(100);
    connect(&timer_, &QTimer::timeout, this, &ChangesPanel::refresh);
    refreshWhileShowing(document, timer_);
    connect(baseline_, &QComboBox::currentIndexChanged, this, [this] {
        revision_.reset();
        loadRevisionAgain();
        refresh();
    });
    connect(&document, &Document::replaced, this, [this] { baseline_->setCurrentIndex(0); });
    // A commit changes no file of the project, and is made in another window.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
            &ChangesPanel::loadRevisionAgain);
    connect(this, &QDockWidget::visibilityChanged, this, &ChangesPanel::loadRevisionAgain);
    connect(&job_, &QFutureWatcherBase::finished, this, [this] {
        revision_ = job_.result();
        refresh();
    });
    connect(list_, &QTreeWidget::clicked, this, &ChangesPanel::jump);
    connect(list_, &QTreeWidget::activated, this, &ChangesPanel::jump);
    connect(list_, &QTreeWidget::currentItemChanged, this,
            [this](const QTreeWidgetItem* item) { revert_->setEnabled(item != nullptr); });
    connect(revert_, &QToolButton::clicked, this, &ChangesPanel::revert);
    // Until the list has caught up, its lines may point at what is no longer there.
    connect(&document, &Document::changed, this, [this] { revert_->setEnabled(false); });
}

QString ChangesPanel::revision() const {
    return baseline_->currentData().isValid()
               ? baseline_->currentData().toString()
               : baseline_->itemText(baseline_->currentIndex()).trimmed();
}

void ChangesPanel::loadRevisionAgain() {
    if (isShowing() && document_.isOpen() && !revision().isEmpty()) {
        job_.setFuture(
            QtConcurrent::run([folder = document_.folder(), name = revision().toStdString()] {
                return std::make_shared<const Result<Project>>(loadRevision(folder, name));
            }));
    }
}

void ChangesPanel::refresh() {
    const Project& project = document_.project();
    const Result<Project> reading = Error{"Reading from git…"};
    const Result<Project> baseline = revision().isEmpty() ? document_.snapshot().project
                                     : revision_          ? *revision_
                                                          : reading;
    list_->setPlaceholder(baseline ? "Nothing has changed." : qt(baseline.error().message));
    list_->showChanges(project,
                       baseline ? patchesBetween(*baseline, project) : std::vector<Patch>());
}

void ChangesPanel::jump() {
    if (const RecordDifference* record = list_->currentRecord()) {
        const FieldDifference* field = list_->currentField();
        document_.select({record->patch.key, field != nullptr ? field->pointer : ""});
    }
}

void ChangesPanel::revert() {
    if (const RecordDifference* record = timer_.isActive() ? nullptr : list_->currentRecord()) {
        const FieldDifference* field = list_->currentField();
        document_.apply(field != nullptr
                            ? revertField(document_.project(), record->patch.key, *field)
                            : revertRecord(document_.project(), *record));
    }
}

extern void addChangesPanel(FeatureHost& host) {
    host.addPanel(new ChangesPanel(host.document()),
                  {.menuOrder = 70,
                   .tabOrder = 80,
                   .openIn = {Workspace::Content},
                   .dock = {DockArea::Right},
                   .dockIn = {{Workspace::Content, {DockArea::LowerRight}},
                              {Workspace::Balance, {DockArea::Left}}}});
}

} // namespace playbench::editor::ui
