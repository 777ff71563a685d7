#include "editor/ui/widgets/dialogs/conflict_dialog.h"

#include "editor/schema/phrases.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/dialogs/change_list.h"
#include "editor/ui/widgets/dialogs/dialog.h"
#include "editor/ui/widgets/dialogs/taken_lines.h"
#include "editor/ui/widgets/dialogs/value_pane.h"
#include "runtime/base/wording.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor::ui {
namespace {

constexpr std::array allChoices = {Choice::Ours, Choice::Theirs, Choice::Present};

int columnOfChoice(Choice choice) {
    return static_cast<int>(choice) + 1;
}

/// These follow the choices' columns, and a review shows them after the first.
constexpr int fieldColumn = 4;
constexpr int baseColumn = 5;

/// What a side does where the conflict is whether a record is to exist.
QString wholeRecordChoice(const Conflict& conflict, Choice choice) {
    if (choice == Choice::Ours) {
        return conflict.ours ? "Keep it" : "Leave it deleted";
    }
    return !conflict.theirs ? "Delete it" : conflict.ours ? "Replace it" : "Bring it back";
}

const JsonPtr& valueOfChoice(const NotedConflict& noted, Choice choice) {
    if (choice == Choice::Present) {
        return noted.present;
    }
    return choice == Choice::Ours ? noted.conflict.ours : noted.conflict.theirs;
}

/// The present value is a third choice once someone has edited it.
bool offersChoice(const NotedConflict& noted, Choice choice) {
    if (choice != Choice::Present) {
        return noted.canTakeASide;
    }
    const auto isPresent = [&](const JsonPtr& value) { return value && *value == *noted.present; };
    return !noted.canTakeASide ||
           (noted.present && !isPresent(noted.conflict.ours) && !isPresent(noted.conflict.theirs));
}

/// Nothing is chosen at first and no button is the default, so stray keys decide nothing.
class ConflictDialog : public Dialog {
public:
    /// `sides` name ours and theirs.
    ConflictDialog(QWidget* parent, const Project& project, std::vector<NotedConflict> conflicts,
                   const QStringList& sides, bool needsAll,
                   const std::optional<MergeReview>& review = {})
        : Dialog(parent, review ? review->title : "Conflicting changes",
                 review ? "Apply" : "Keep the ticked values"),
          conflicts_(std::move(conflicts)), choices_(conflicts_.size()), needsAll_(needsAll),
          list_(new QTreeWidget), reason_(paragraph({}, "warning")), base_(paragraph({}, "muted")) {
        resize(920, 620);
        const QStringList headings = sides + QStringList{"As edited since"};
        body()->addWidget(
            paragraph(review ? review->introduction
                             : qt(countOf(conflicts_.size(), "place has", "places have")) +
                                   " been changed in two ways. Tick the value to keep. All other "
                                   "changes are merged."));
        addList(project, headings, review.has_value());
        body()->addWidget(reason_);
        addPanes(headings);
        body()->addWidget(base_);
        addButtons(headings);
        if (review) {
            addReview(project, *review);
        }
        list_->setCurrentItem(list_->topLevelItem(0), 0);
        list_->setFocus();
    }

    const std::vector<std::optional<Choice>>& choices() const { return choices_; }

protected:
    void showEvent(QShowEvent* event) override {
        Dialog::showEvent(event);
        // The box of buttons makes one the default when it is shown.
        proceedButton()->setDefault(conflicts_.empty());
        refresh();
    }

private:
    void addList(const Project& project, const QStringList& headings, bool isReview) {
        list_->setObjectName("conflicts");
        list_->setRootIsDecorated(false);
        list_->setHeaderLabels(isReview
                                   ? QStringList{"Record"} + headings + QStringList{"Field", "Was"}
                                   : QStringList{"Place"} + headings);
        list_->header()->setSectionResizeMode(QHeaderView::Stretch);
        list_->setColumnHidden(columnOfChoice(Choice::Present),
                               std::ranges::none_of(conflicts_, [](const NotedConflict& noted) {
                                   return offersChoice(noted, Choice::Present);
                               }));
        for (const NotedConflict& noted : conflicts_) {
            list_->addTopLevelItem(itemOf(project, noted, isReview));
        }
        connect(list_, &QTreeWidget::currentItemChanged, this, [this] { showCurrent(); });
        connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item, int column) {
            choose(list_->indexOfTopLevelItem(item), allChoices.at(column - 1),
                   item->checkState(column) == Qt::Checked);
            list_->setCurrentItem(item);
            refresh();
        });
        body()->addWidget(list_, 2);
    }

    static QTreeWidgetItem* itemOf(const Project& project, const NotedConflict& noted,
                                   bool isReview) {
        const auto& [key, pointer] = noted.conflict.place;
        const RecordPtr record = project.find(key);
        const std::string field =
            record && record->value
                ? schema::describePlace(project.schemaOf(key.type), *record->value, pointer)
                : "";
        auto* item = new QTreeWidgetItem(
            {qt(key.name() + (field.empty() || isReview ? "" : " › " + field))});
        if (isReview) {
            item->setIcon(0, iconOf(Severity::Warning));
            item->setText(fieldColumn, pointer.empty() ? "Whole record" : qt(field));
            item->setToolTip(fieldColumn, plainToolTip(item->text(fieldColumn)));
            item->setText(baseColumn, briefValue(noted.conflict.base));
            item->setForeground(baseColumn, theme().muted);
        }
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setSizeHint(0, {0, 28});
        for (const Choice choice : allChoices) {
            if (const JsonPtr& value = valueOfChoice(noted, choice); offersChoice(noted, choice)) {
                item->setText(columnOfChoice(choice),
                              isReview && pointer.empty()
                                  ? wholeRecordChoice(noted.conflict, choice)
                                  : briefValue(value));
                item->setCheckState(columnOfChoice(choice), Qt::Unchecked);
            }
        }
        return item;
    }

    void addReview(const Project& project, const MergeReview& review) {
        constexpr std::size_t mostLines = 2000;
        const QSignalBlocker quiet(list_);
        list_->header()->moveSection(fieldColumn, 1);
        list_->header()->moveSection(baseColumn, 2);
        list_->header()->setSectionsMovable(false);
        list_->setUniformRowHeights(true);
        std::size_t listed = 0;
        for (; listed < review.taken.size() && taken_.size() < mostLines; ++listed) {
            for (const TakenLine& line : takenLines(project, review.taken[listed])) {
                addTaken(line);
            }
        }
        QStringList notes = review.warnings;
        if (listed < review.taken.size()) {
            notes.prepend(qt("The changes to " +
                             countOf(review.taken.size() - listed, "more record") +
                             " are applied too."));
        }
        if (!notes.isEmpty()) {
            QLabel* label = paragraph(notes.join('\n'), "warning");
            label->setObjectName("warnings");
            body()->addWidget(label);
        }
        hasPanes_ = std::ranges::any_of(taken_, needsPanes) ||
                    std::ranges::any_of(conflicts_, needsPanes, &NotedConflict::conflict);
        base_->hide();
        body()->setStretchFactor(list_, 8);
        body()->setStretchFactor(paneRow_, hasPanes_ ? 4 : 0);
        if (list_->topLevelItemCount() == 0) {
            list_->hide();
            body()->addStretch(1);
            showCurrent();
        }
        resize(list_->isHidden() ? QSize(560, 160) : QSize(1040, 620));
    }

    void addTaken(const TakenLine& line) {
        const QString before = briefValue(line.values.base);
        auto* item = new QTreeWidgetItem(
            list_,
            {qt(line.values.place.key.name()), before, line.outcome, {}, line.field, before});
        item->setIcon(0, iconOfKind(line.kind));
        item->setSizeHint(0, {0, 28});
        for (const int column : {0, fieldColumn}) {
            item->setToolTip(column, plainToolTip(item->text(column)));
        }
        for (const int column : {baseColumn, columnOfChoice(Choice::Ours)}) {
            item->setForeground(column, theme().muted);
        }
        item->setForeground(columnOfChoice(Choice::Theirs),
                            line.values.theirs ? theme().good : theme().error);
        taken_.push_back(line.values);
    }

    /// Whether a value may be too long for its column.
    static bool needsPanes(const Conflict& values) {
        constexpr std::size_t fitting = 22;
        return briefly(values.ours).size() > fitting || briefly(values.theirs).size() > fitting;
    }

    void addPanes(const QStringList& headings) {
        for (const Choice choice : allChoices) {
            auto* pane = new ValuePane(headings[static_cast<int>(choice)]);
            pane->setObjectName("pane" + QString::number(columnOfChoice(choice)));
            connect(pane->button(), &QPushButton::clicked, this, [this, choice](bool isChosen) {
                choose(currentRow(), choice, isChosen);
                refresh();
            });
            paneRow_->addWidget(pane);
            panes_[choice] = pane;
        }
        body()->addLayout(paneRow_, 4);
    }

    void addButtons(const QStringList& headings) {
        QPushButton* later = findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Cancel);
        later->setText("Decide later");
        later->setAutoDefault(false);
        proceedButton()->setAutoDefault(false);
        if (conflicts_.empty()) {
            return;
        }
        for (const Choice choice : {Choice::Ours, Choice::Theirs}) {
            const QString& heading = headings[static_cast<int>(choice)];
            QPushButton* all = addSideButton(choice == Choice::Ours ? "allOurs" : "allTheirs",
                                             "All " + heading.left(1).toLower() + heading.mid(1));
            connect(all, &QPushButton::clicked, this, [this, choice] {
                for (int row = 0; row < std::ssize(conflicts_); ++row) {
                    choose(row, choice, true);
                }
                refresh();
            });
        }
    }

    int currentRow() const { return std::max(0, list_->currentIndex().row()); }

    bool isConflict(int row) const { return row < std::ssize(conflicts_); }

    void choose(int row, Choice choice, bool isChosen) {
        if (!isConflict(row) || !offersChoice(conflicts_[row], choice)) {
            return;
        }
        choices_[row] = isChosen ? std::optional(choice) : std::nullopt;
        const QSignalBlocker quiet(list_);
        for (const Choice one : allChoices) {
            if (offersChoice(conflicts_[row], one)) {
                list_->topLevelItem(row)->setCheckState(
                    columnOfChoice(one), choices_[row] == one ? Qt::Checked : Qt::Unchecked);
            }
        }
    }

    void showCurrent() {
        const int row = currentRow();
        const NotedConflict noted =
            isConflict(row)
                ? conflicts_[row]
                : NotedConflict{taken_.empty() ? Conflict() : taken_[row - conflicts_.size()],
                                nullptr, ""};
        for (const auto& [choice, pane] : panes_) {
            pane->setVisible(hasPanes_ &&
                             (choice != Choice::Present || offersChoice(noted, choice)));
            pane->button()->setVisible(!conflicts_.empty());
            pane->button()->setEnabled(isConflict(row) && offersChoice(noted, choice));
            pane->showValue(
                valueOfChoice(noted, choice),
                valueOfChoice(noted, choice == Choice::Ours ? Choice::Theirs : Choice::Ours));
        }
        reason_->setText(noted.canTakeASide ? qt(noted.conflict.reason)
                                            : "This place has changed since the merge. Correct it "
                                              "by hand if need be, and keep it as edited.");
        reason_->setVisible(!reason_->text().isEmpty());
        base_->setText(noted.conflict.base ? "Before: " + qt(briefly(noted.conflict.base)) : "");
        refresh();
    }

    void refresh() {
        for (const auto& [choice, pane] : panes_) {
            pane->button()->setChecked(isConflict(currentRow()) &&
                                       choices_[currentRow()] == choice);
        }
        const auto open = std::ranges::count_if(choices_, [](const auto& one) { return !one; });
        proceedButton()->setEnabled(needsAll_ ? open == 0 : open < std::ssize(choices_));
    }

    std::vector<NotedConflict> conflicts_;
    std::vector<std::optional<Choice>> choices_;
    /// Listed after the conflicts.
    std::vector<Conflict> taken_;
    bool needsAll_;
    bool hasPanes_ = true;
    QTreeWidget* list_;
    QLabel* reason_;
    QLabel* base_;
    QHBoxLayout* paneRow_ = new QHBoxLayout;
    std::map<Choice, ValuePane*> panes_;
};

} // namespace

std::optional<std::vector<Patch>> mergeAsking(QWidget* parent, const Project& ours,
                                              const MergeJob& merge, const QString& source,
                                              std::optional<MergeReview> review) {
    const auto questionOf = [](const Conflict& conflict) {
        return std::pair(conflict.place.key, jsonOf(conflict));
    };
    std::map<std::pair<RecordKey, Json>, Side> answers;
    const QString ourName = review ? "In Playbench" : "In this editor";
    // A choice can bring a further conflict to light, between the record and those that name it.
    for (;;) {
        std::vector<NotedConflict> open;
        std::vector<Patch> patches = merge([&](const Conflict& conflict) {
            if (const auto answer = answers.find(questionOf(conflict)); answer != answers.end()) {
                return answer->second;
            }
            open.push_back({conflict, nullptr, ""});
            return Side::Ours;
        });
        if (open.empty() && !review) {
            return patches;
        }
        ConflictDialog dialog(parent, ours, open, {ourName, source}, true,
                              std::exchange(review, std::nullopt));
        if (dialog.exec() != QDialog::Accepted) {
            return std::nullopt;
        }
        for (std::size_t index = 0; index < open.size(); ++index) {
            answers[questionOf(open[index].conflict)] =
                dialog.choices()[index] == Choice::Ours ? Side::Ours : Side::Theirs;
        }
    }
}

std::vector<Decision> askAboutNotedConflicts(QWidget* parent, const Project& project) {
    const std::vector<NotedConflict> conflicts = conflictsIn(project);
    std::vector<Decision> decisions;
    if (conflicts.empty()) {
        return decisions;
    }
    ConflictDialog dialog(parent, project, conflicts, {"Ours", "Theirs"}, false);
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    for (std::size_t index = 0; isAccepted && index < conflicts.size(); ++index) {
        if (const auto choice = dialog.choices()[index]) {
            decisions.push_back({conflicts[index], *choice});
        }
    }
    return decisions;
}

} // namespace playbench::editor::ui
