#include "editor/ui/features/panels/problems/problems_panel.h"

#include "editor/checks/fixes.h"
#include "editor/checks/severities.h"
#include "editor/story/story_check.h"
#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/roomy_delegate.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/dialogs/prompts.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/base/wording.h"

#include <QListView>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>

namespace playbench::editor::ui {
namespace {

class ProblemList final : public QAbstractListModel {
public:
    ProblemList(const Document& document, QObject* parent)
        : QAbstractListModel(parent), document_(document) {}

    const Diagnostic& at(int row) const { return problems_[row]; }

    /// Nobody reads further, and laying out more would slow each edit.
    static constexpr std::size_t mostShown = 500;

    void show(const Analysis& analysis) {
        std::vector<Diagnostic> problems;
        for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Advice}) {
            const std::size_t wanted =
                std::min(mostShown, problems.size() + analysis.count(severity));
            for (auto next = analysis.diagnostics().begin(); problems.size() < wanted; ++next) {
                if (next->severity == severity) {
                    problems.push_back(*next);
                }
            }
        }
        if (problems != problems_) {
            beginResetModel();
            problems_ = std::move(problems);
            endResetModel();
        }
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(problems_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Diagnostic& problem = at(index.row());
        switch (role) {
        case Qt::DisplayRole:
            return qt(problem.message) + QChar::LineSeparator + placeOf(problem);
        case Qt::DecorationRole:
            return iconOf(problem.severity);
        case Qt::ToolTipRole:
            return plainToolTip(qt(describe(problem)));
        default:
            return {};
        }
    }

private:
    QString placeOf(const Diagnostic& problem) const {
        return problem.pointer.empty()
                   ? qt(problem.file) + ", line " + QString::number(problem.position.line)
                   : ui::placeOf(document_, {problem.record, problem.pointer});
    }

    const Document& document_;
    std::vector<Diagnostic> problems_;
};

/// Offers the fix of the chosen problem or, if none is chosen, of the first, unless it deletes.
QPushButton* makeFixButton(Document& document, const ProblemList& model, const QListView& list) {
    auto* button = new QPushButton(icon("wrench-adjustable", &Theme::accent), {});
    button->setObjectName("quickFix");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->hide();
    const auto chosenFix = [&model, &list] {
        const int row = list.currentIndex().row();
        const auto fix = model.rowCount({}) > 0 ? model.at(std::max(0, row)).fix : std::nullopt;
        return row < 0 && fix && fix->kind == Fix::Kind::DeleteRecord ? std::nullopt : fix;
    };
    const auto refresh = [button, chosenFix] {
        const std::optional<Fix> fix = chosenFix();
        button->setVisible(fix.has_value());
        button->setText(fix ? plainCaption(qt(fix->label)) : "");
    };
    QObject::connect(&model, &QAbstractItemModel::modelReset, button, refresh,
                     Qt::QueuedConnection);
    QObject::connect(list.selectionModel(), &QItemSelectionModel::currentChanged, button, refresh);
    QObject::connect(button, &QPushButton::clicked, button, [&document, chosenFix] {
        if (const std::optional<Fix> fix = chosenFix()) {
            document.apply(editOf(document.project(), *fix));
        }
    });
    return button;
}

void offerSeverities(Document& document, const Diagnostic& problem, QPoint where) {
    QMenu menu;
    menu.setObjectName("problemMenu");
    const RecordPtr record = document.project().find(problem.record);
    if (record && problem.record != RecordKey::project()) {
        menu.addAction(plainCaption("Silence it in " + qt(problem.record.name())), [&] {
            document.apply(silence(document.project(), problem.record, problem.code));
        });
    }
    menu.addSeparator();
    menu.addAction(qt("In the whole project, " + problem.code + " is:"))->setEnabled(false);
    for (const char* wish : {"off", "advice", "warning", "error"}) {
        QAction* action = menu.addAction(readable(wish), [&, wish] {
            document.apply(setField(document.project(), RecordKey::project(),
                                    childPointer("/checks", problem.code), wish));
        });
        action->setCheckable(true);
        action->setChecked(nameOf(problem.severity) == wish);
    }
    menu.exec(where);
}

/// After an import, one click in place of one for each missing record.
QPushButton* makeCreateButton(Document& document) {
    auto* button = new QPushButton(icon("plus-circle", &Theme::accent), {});
    button->setObjectName("createMissing");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->hide();
    const auto refresh = [&document, button] {
        const Analysis& analysis = document.analysis();
        const std::size_t count =
            analysis.count(Severity::Error) > 1 ? analysis.resolved().missingRecords().size() : 0;
        button->setVisible(count > 1);
        button->setText(qt("Create " + countOf(count, "missing record") + "…"));
    };
    QObject::connect(&document, &Document::replaced, button, refresh);
    QObject::connect(&document, &Document::changed, button, refresh);
    QObject::connect(button, &QPushButton::clicked, button, [&document, button] {
        const std::vector<RecordKey> keys = document.analysis().resolved().missingRecords();
        std::vector<std::string> names(keys.size());
        std::ranges::transform(keys, names.begin(), &RecordKey::name);
        if (confirm(button, "These records are named, but do not exist:", names, "Create")) {
            document.apply(createMissing(document.project(), keys));
        }
    });
    return button;
}

/// "2 errors, 1 warning", or "No problems".
QString describeProblemCounts(const Analysis& analysis) {
    QStringList parts;
    for (const auto& [severity, word] :
         {std::pair{Severity::Error, "error"}, std::pair{Severity::Warning, "warning"},
          std::pair{Severity::Advice, "hint"}}) {
        if (const std::size_t count = analysis.count(severity); count != 0) {
            parts += qt(countOf(count, word));
        }
    }
    return parts.empty() ? "No problems" : parts.join(", ");
}

/// For the status bar.
QToolButton* makeCountsButton(Document& document, Panel& panel) {
    auto* counts = new QToolButton;
    counts->setToolTip("Show the problems");
    counts->setProperty("role", "small");
    counts->setFocusPolicy(Qt::NoFocus);
    counts->hide();
    const auto refresh = [&document, counts] {
        counts->setVisible(document.isOpen());
        counts->setText(describeProblemCounts(document.analysis()));
    };
    QObject::connect(counts, &QToolButton::clicked, &panel, &Panel::bringForward);
    QObject::connect(&document, &Document::replaced, counts, refresh);
    QObject::connect(&document, &Document::changed, counts, refresh);
    QObject::connect(&document, &Document::saved, counts, refresh);
    return counts;
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document) : Panel("problems", "Problems") {
    auto* model = new ProblemList(document, this);
    auto* list = new QListView;
    list->setObjectName("problemList");
    list->setModel(model);
    list->setWordWrap(true);
    list->setItemDelegate(new RoomyDelegate(list));
    list->setSpacing(3);
    list->setIconSize({14, 14});
    list->setResizeMode(QListView::Adjust);
    list->setLayoutMode(QListView::Batched);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QLabel* none = plainLabel({}, "muted");
    none->setAlignment(Qt::AlignCenter);
    none->setWordWrap(true);
    auto* pages = new QStackedWidget;
    pages->addWidget(none);
    pages->addWidget(list);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(4, 2, 4, 4);
    layout->addWidget(pages);
    layout->addWidget(makeFixButton(document, *model, *list));
    layout->addWidget(makeCreateButton(document));
    setWidget(page);
    auto* counts = new ElidedLabel({}, "muted");
    addToTitle(counts);

    const auto refresh = [&document, model, pages, counts, none] {
        const bool isChecking =
            document.storyWatch().isChecking() && story::hasStory(document.analysis().resolved());
        none->setText(isChecking ? "No problems so far.\nThe story is being checked…"
                                 : "No problems.\nEvery edit is checked as you type.");
        const auto& problems = document.analysis().diagnostics();
        model->show(document.analysis());
        pages->setCurrentIndex(problems.empty() ? 0 : 1);
        counts->setText(
            problems.empty()
                ? ""
                : describeProblemCounts(document.analysis()) +
                      (problems.size() > ProblemList::mostShown ? " (500 listed)" : ""));
    };
    const auto jump = [&document, model](const QModelIndex& index) {
        const Diagnostic problem = model->at(index.row());
        if (document.project().find(problem.record)) {
            document.reveal({problem.record, problem.pointer});
        }
        const auto& findings = document.storyWatch().findings();
        if (const auto finding =
                std::ranges::find(findings, problem.message, &story::Finding::message);
            finding != findings.end() && !finding->path.empty()) {
            Q_EMIT document.pathRequested(*finding);
        }
    };
    connect(&document, &Document::replaced, this, refresh);
    connect(&document, &Document::changed, this, refresh);
    connect(&document, &Document::storyChecked, this, refresh);
    list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list, &QWidget::customContextMenuRequested, this,
            [&document, model, list](QPoint spot) {
                if (const QModelIndex index = list->currentIndex();
                    index.isValid() && isAdjustable(model->at(index.row()).code)) {
                    offerSeverities(document, Diagnostic(model->at(index.row())),
                                    list->viewport()->mapToGlobal(spot));
                }
            });
    connect(list, &QListView::clicked, this, jump);
    connect(list, &QListView::activated, this, jump);
}

extern void addProblemsPanel(FeatureHost& host) {
    auto* panel = new ProblemsPanel(host.document());
    host.addPanel(panel, {.menuOrder = 50,
                          .tabOrder = 60,
                          .openIn = {Workspace::Content, Workspace::Levels, Workspace::Story},
                          .dock = {DockArea::Right},
                          .dockIn = {{Workspace::Content, {DockArea::LowerRight, {25, 26}}},
                                     {Workspace::Balance, {DockArea::Left}}}});
    host.addStatusWidget(40, makeCountsButton(host.document(), *panel));
}

} // namespace playbench::editor::ui
