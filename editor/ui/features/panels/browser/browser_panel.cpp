#include "editor/ui/features/panels/browser/browser_panel.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/features/panels/browser/content_tree.h"
#include "editor/ui/shell/feature_host.h"

#include <QAction>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QTreeView>
#include <QVBoxLayout>

namespace playbench::editor::ui {

BrowserPanel::BrowserPanel(Document& document)
    : Panel("browser", "Content"), document_(document), model_(new ContentTree(document, this)),
      search_(new QLineEdit), tree_(new QTreeView),
      find_(makeAction(this, "find", "&Find record", icon("search"), QKeySequence::Find)) {
    search_->setObjectName("search");
    search_->setPlaceholderText("Search");
    search_->setClearButtonEnabled(true);
    search_->addAction(icon("search", &Theme::muted), QLineEdit::LeadingPosition);
    tree_->setModel(model_);
    tree_->setHeaderHidden(true);
    tree_->setUniformRowHeights(true);
    tree_->setTextElideMode(Qt::ElideMiddle);
    tree_->setIndentation(16);
    tree_->setIconSize({15, 15});
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(6, 6, 6, 0);
    layout->addWidget(search_);
    layout->addWidget(tree_);
    setWidget(page);

    const auto choose = [this](const QModelIndex& index) {
        if (!isFollowing_ && index.isValid()) {
            const RecordKey key = model_->keyAt(index);
            const auto records = document_.project().records(key.type);
            // A type with one record means that record. The highlight stays, so the arrows can
            // pass.
            const QScopedValueRollback choosing(isFollowing_, true);
            document_.select({records.size() == 1 ? records.front()->key : key});
        }
    };
    const auto remember = [this](const QModelIndex& type) {
        if (search_->text().isEmpty() && tree_->isExpanded(type)) {
            expandedTypes_.insert(model_->keyAt(type).type);
        } else if (search_->text().isEmpty()) {
            expandedTypes_.erase(model_->keyAt(type).type);
        }
    };
    connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this, choose);
    connect(tree_, &QTreeView::pressed, this, choose);
    connect(tree_, &QTreeView::expanded, this, remember);
    connect(tree_, &QTreeView::collapsed, this, remember);
    connect(search_, &QLineEdit::textChanged, this, &BrowserPanel::refresh);
    connect(search_, &QLineEdit::returnPressed, this, &BrowserPanel::openFirstMatch);
    connect(find_, &QAction::triggered, this, [this] {
        bringForward();
        search_->setFocus(Qt::ShortcutFocusReason);
        search_->selectAll();
    });
    find_->setEnabled(false);
    connect(&document, &Document::replaced, this, [this] {
        find_->setEnabled(document_.isOpen());
        refresh();
    });
    connect(&document, &Document::changed, this, [this] {
        if (structureVersion_ != document_.structureVersion()) {
            refresh();
        }
        tree_->viewport()->update();
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        if (!isFollowing_) {
            showSelection();
        }
    });
}

void BrowserPanel::addRecordActions(const QList<QAction*>& actions) {
    tree_->addActions(actions);
    // Elsewhere, Delete without Ctrl belongs to a cell or a text.
    const auto remove = std::ranges::find(actions, "delete", &QAction::objectName);
    new QShortcut(Qt::Key_Delete, tree_, *remove, &QAction::trigger, Qt::WidgetShortcut);
    const auto rename = std::ranges::find(actions, "rename", &QAction::objectName);
    new QShortcut(Qt::Key_F2, tree_, *rename, &QAction::trigger, Qt::WidgetShortcut);
}

void BrowserPanel::addTypeActions(const QList<QAction*>& actions) {
    tree_->addAction(makeSeparator(this));
    tree_->addActions(actions);
}

void BrowserPanel::refresh() {
    const QScopedValueRollback following(isFollowing_, true);
    structureVersion_ = document_.structureVersion();
    model_->refresh(search_->text());
    for (int row = 0; row < model_->rowCount(); ++row) {
        const QModelIndex type = model_->index(row, 0);
        tree_->setExpanded(type, !search_->text().isEmpty() ||
                                     expandedTypes_.contains(model_->keyAt(type).type));
    }
    if (!tree_->currentIndex().isValid()) {
        showSelection();
    }
    tree_->viewport()->update();
}

void BrowserPanel::showSelection() {
    const QScopedValueRollback following(isFollowing_, true);
    tree_->setCurrentIndex(model_->indexOf(document_.selection().key));
}

void BrowserPanel::openFirstMatch() {
    if (const QModelIndex type = model_->index(0, 0); type.isValid()) {
        const QModelIndex record = model_->index(0, 0, type);
        document_.select({model_->keyAt(record.isValid() ? record : type)});
        tree_->setFocus();
    }
}

extern void addBrowserPanel(FeatureHost& host) {
    auto* panel = new BrowserPanel(host.document());
    host.addPanel(panel, {.menuOrder = 10,
                          .tabOrder = 50,
                          .openIn = {Workspace::Content, Workspace::Levels, Workspace::Story,
                                     Workspace::Balance},
                          .dock = {DockArea::Left, {14, 100}},
                          .dockIn = {{Workspace::Playtest, {DockArea::Right}}}});
    host.addActions({ActionList::GoMenu, 10, 20}, {panel->findAction()});
    host.useActions(ActionList::RecordMenu,
                    std::bind_front(&BrowserPanel::addRecordActions, panel));
    host.useActions(ActionList::TypeMenu, std::bind_front(&BrowserPanel::addTypeActions, panel));
}

} // namespace playbench::editor::ui
