#include "editor/ui/dialogs/conflict_dialog.h"

#include "editor/project/compare/difference.h"
#include "editor/schema/phrases.h"
#include "editor/ui/dialogs/dialog.h"
#include "editor/ui/dialogs/value_pane.h"
#include "editor/ui/look/text.h"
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
                   const QStringList& sides, bool needsAll)
        : Dialog(parent, "Conflicting changes", "Keep the ticked values"),
          conflicts_(std::move(conflicts)), choices_(conflicts_.size()), needsAll_(needsAll),
          list_(new QTreeWidget), reason_(paragraph({}, "warning")), base_(paragraph({}, "muted")) {
        resize(920, 620);
        const QStringList headings = sides + QStringList{"As edited since"};
        body()->addWidget(paragraph(
            qt(countOf(conflicts_.size(), "place has", "places have")) +
            " been changed in two ways. Tick the value to keep. All other changes are merged."));
        addList(project, headings);
        body()->addWidget(reason_);
        addPanes(headings);
        body()->addWidget(base_);
        addButtons(headings);
        list_->setCurrentItem(list_->topLevelItem(0), 0);
        list_->setFocus();
    }

    const std::vector<std::optional<Choice>>& choices() const { return choices_; }

protected:
    void showEvent(QShowEvent* event) override {
        Dialog::showEvent(event);
        // The box of buttons makes one the default when it is shown.
        proceedButton()->setDefault(false);
        refresh();
    }

private:
    void addList(const Project& project, const QStringList& headings) {
        list_->setObjectName("conflicts");
        list_->setRootIsDecorated(false);
        list_->setHeaderLabels(QStringList{"Place"} + headings);
        list_->header()->setSectionResizeMode(QHeaderView::Stretch);
        list_->setColumnHidden(columnOfChoice(Choice::Present),
                               std::ranges::none_of(conflicts_, [](const NotedConflict& noted) {
                                   return offersChoice(noted, Choice::Present);
                               }));
        for (const NotedConflict& noted : conflicts_) {
            list_->addTopLevelItem(itemOf(project, noted));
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

    static QTreeWidgetItem* itemOf(const Project& project, const NotedConflict& noted) {
        const auto& [key, pointer] = noted.conflict.place;
        const RecordPtr record = project.find(key);
        const std::string field =
            record && record->value
                ? schema::describePlace(project.schemaOf(key.type), *record->value, pointer)
                : "";
        auto* item = new QTreeWidgetItem({qt(key.name() + (field.empty() ? "" : " › " + field))});
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setSizeHint(0, {0, 28});
        for (const Choice choice : allChoices) {
            if (const JsonPtr& value = valueOfChoice(noted, choice); offersChoice(noted, choice)) {
                item->setText(columnOfChoice(choice), value ? qt(briefly(value)) : "Not there");
                item->setCheckState(columnOfChoice(choice), Qt::Unchecked);
            }
        }
        return item;
    }

    void addPanes(const QStringList& headings) {
        auto* row = new QHBoxLayout;
        for (const Choice choice : allChoices) {
            auto* pane = new ValuePane(headings[static_cast<int>(choice)]);
            pane->setObjectName("pane" + QString::number(columnOfChoice(choice)));
            connect(pane->button(), &QPushButton::clicked, this, [this, choice](bool isChosen) {
                choose(currentRow(), choice, isChosen);
                refresh();
            });
            row->addWidget(pane);
            panes_[choice] = pane;
        }
        body()->addLayout(row, 4);
    }

    void addButtons(const QStringList& headings) {
        QPushButton* later = findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Cancel);
        later->setText("Decide later");
        later->setAutoDefault(false);
        proceedButton()->setAutoDefault(false);
        for (const Choice choice : {Choice::Ours, Choice::Theirs}) {
            QPushButton* all = addSideButton(choice == Choice::Ours ? "allOurs" : "allTheirs",
                                             "All " + headings[static_cast<int>(choice)].toLower());
            connect(all, &QPushButton::clicked, this, [this, choice] {
                for (int row = 0; row < std::ssize(conflicts_); ++row) {
                    choose(row, choice, true);
                }
                refresh();
            });
        }
    }

    int currentRow() const { return std::max(0, list_->currentIndex().row()); }

    void choose(int row, Choice choice, bool isChosen) {
        if (!offersChoice(conflicts_[row], choice)) {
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
        const NotedConflict& noted = conflicts_[currentRow()];
        for (const auto& [choice, pane] : panes_) {
            pane->setVisible(choice != Choice::Present || offersChoice(noted, choice));
            pane->button()->setEnabled(offersChoice(noted, choice));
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
            pane->button()->setChecked(choices_[currentRow()] == choice);
        }
        const auto open = std::ranges::count_if(choices_, [](const auto& one) { return !one; });
        proceedButton()->setEnabled(needsAll_ ? open == 0 : open < std::ssize(choices_));
    }

    std::vector<NotedConflict> conflicts_;
    std::vector<std::optional<Choice>> choices_;
    bool needsAll_;
    QTreeWidget* list_;
    QLabel* reason_;
    QLabel* base_;
    std::map<Choice, ValuePane*> panes_;
};

} // namespace

std::optional<std::vector<Patch>> mergeAsking(QWidget* parent, const Project& ours,
                                              const MergeJob& merge, const QString& source) {
    const auto questionOf = [](const Conflict& conflict) {
        return std::pair(conflict.place.key, jsonOf(conflict));
    };
    std::map<std::pair<RecordKey, Json>, Side> answers;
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
        if (open.empty()) {
            return patches;
        }
        ConflictDialog dialog(parent, ours, open, {"In this editor", source}, true);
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
