#include "editor/ui/features/panels/search/search_panel.h"

#include "editor/project/refactor/rename.h"
#include "editor/project/refactor/search.h"
#include "editor/ui/base/look/detail_delegate.h"
#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/base/wording.h"

#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>
#include <QVBoxLayout>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

constexpr std::size_t mostHits = 1000;

} // namespace

SearchPanel::SearchPanel(Document& document)
    : Panel("searchPanel", "Search"), document_(document),
      search_(makeAction(this, "searchProject", "&Search the project", icon("binoculars"),
                         Qt::CTRL | Qt::SHIFT | Qt::Key_F)),
      findUses_(
          makeAction(this, "findUses", "Find us&es", icon("diagram-2"), Qt::SHIFT | Qt::Key_F12)),
      line_(new QLineEdit), count_(new ElidedLabel({}, "muted")), list_(new QListWidget) {
    line_->setObjectName("searchText");
    line_->setPlaceholderText("Text in any id, key or value");
    line_->setClearButtonEnabled(true);
    list_->setObjectName("hits");
    list_->setItemDelegate(new DetailDelegate(list_, DetailDelegate::Below));
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(6, 6, 6, 2);
    layout->addWidget(line_);
    layout->addWidget(count_);
    layout->addWidget(list_);
    setWidget(page);

    timer_.setSingleShot(true);
    timer_.setInterval(150);
    connect(&timer_, &QTimer::timeout, this, &SearchPanel::refresh);
    connect(line_, &QLineEdit::textChanged, this, [this] {
        used_.reset();
        timer_.start();
    });
    connect(search_, &QAction::triggered, this, [this] {
        bringForward();
        line_->setFocus(Qt::ShortcutFocusReason);
        line_->selectAll();
    });
    connect(findUses_, &QAction::triggered, this, [this] {
        line_->clear();
        used_ = document_.selection().key;
        bringForward();
        refresh();
    });
    const auto jump = [this](const QModelIndex& index) {
        document_.reveal(Location(hits_[index.row()]));
    };
    connect(list_, &QListWidget::clicked, this, jump);
    connect(list_, &QListWidget::activated, this, jump);
    const auto toHits = [this] {
        timer_.stop();
        refresh();
        list_->setCurrentRow(0);
        list_->setFocus();
    };
    connect(line_, &QLineEdit::returnPressed, this, toHits);
    new QShortcut(Qt::Key_Down, line_, this, toHits, Qt::WidgetShortcut);
    const auto enable = [this] {
        search_->setEnabled(document_.isOpen());
        findUses_->setEnabled(document_.project().find(document_.selection().key) != nullptr);
    };
    connect(&document, &Document::selectionChanged, this, enable);
    connect(&document, &Document::replaced, this, [this, enable] {
        used_.reset();
        enable();
        refresh();
    });
    refreshWhileShowing(document, timer_);
    enable();
}

void SearchPanel::refresh() {
    timer_.stop();
    std::vector<Location> hits =
        used_ ? usesOf(document_.analysis().resolved(), *used_)
              : searchProject(document_.project(), line_->text().trimmed().toStdString(),
                              mostHits + 1);
    count_->setText(describe(hits.size()));
    hits.resize(std::min(hits.size(), mostHits));
    if (hits != hits_) {
        hits_ = std::move(hits);
        list_->clear();
    }
    for (int row = 0; row < std::ssize(hits_); ++row) {
        const Location& hit = hits_[row];
        QListWidgetItem* item =
            row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
        const Json* value = hit.pointer.empty() ? nullptr : document_.shown(hit);
        const QString field = pathOf(document_, hit);
        const QString text = value != nullptr
                                 ? field + ": " + summaryOf(document_.nodeAt(hit), *value)
                                 : qt(hit.key.id);
        item->setText(text);
        item->setData(DetailDelegate::detailRole, qt(hit.key.name()));
        item->setToolTip(plainToolTip(text));
    }
}

QString SearchPanel::describe(std::size_t count) const {
    if (used_) {
        return qt((count == 0 ? "Nothing names " : countOf(count, "use") + " of ") + used_->name());
    }
    if (line_->text().trimmed().isEmpty()) {
        return "Shift+F12 lists the uses of a record.";
    }
    return count > mostHits ? "The first 1,000 places" : qt(countOf(count, "place"));
}

extern void addSearchPanel(FeatureHost& host) {
    auto* panel = new SearchPanel(host.document());
    host.addPanel(panel, {.menuOrder = 60,
                          .tabOrder = 70,
                          .openIn = {Workspace::Content, Workspace::Story},
                          .dock = {DockArea::Right},
                          .dockIn = {{Workspace::Content, {DockArea::LowerRight}},
                                     {Workspace::Balance, {DockArea::Left}}}});
    host.addActions({ActionList::GoMenu, 10, 40}, {panel->searchAction(), panel->findUsesAction()});
    host.addActions({ActionList::RecordMenu, 10, 20}, {panel->findUsesAction()});
}

} // namespace playbench::editor::ui
