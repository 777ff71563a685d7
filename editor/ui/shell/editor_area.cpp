#include "editor/ui/shell/editor_area.h"

#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/quick/quick_host.h"

#include <QBoxLayout>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>
#include <QTableView>

namespace playbench::editor::ui {
namespace {

constexpr int editorTab = 0;
constexpr int tableTab = 1;

QString tabSettingOf(const std::string& type) {
    return "showsTable/" + qt(type);
}

} // namespace

EditorArea::EditorArea(Document& document, QWidget* table, std::vector<VisualEditor> editors)
    : document_(document), editors_(std::move(editors)), title_(plainLabel({}, "heading")),
      description_(new ElidedLabel({}, "muted")), tabs_(new QTabBar), pages_(new QStackedWidget),
      host_(new QuickHost(document)) {
    setObjectName("page");
    setAttribute(Qt::WA_StyledBackground);
    tabs_->setObjectName("views");
    tabs_->setDrawBase(false);
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->addTab({});
    tabs_->addTab("Table");
    pages_->addWidget(host_);
    pages_->addWidget(table);
    title_->setMinimumHeight(34);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(10, 0, 10, 0);
    heading->setSpacing(12);
    heading->addWidget(title_);
    heading->addWidget(tabs_, 0, Qt::AlignVCenter);
    heading->addWidget(description_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(pages_);
    connect(&document, &Document::replaced, this, &EditorArea::showType);
    connect(&document, &Document::changed, this, &EditorArea::showType);
    connect(&document, &Document::selectionChanged, this, &EditorArea::showType);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
        QSettings().setValue(tabSettingOf(type_), tab == tableTab);
        showTab();
    });
}

void EditorArea::focusView() {
    if (pages_->currentIndex() == editorTab) {
        host_->focusEditor();
    } else if (auto* table = pages_->currentWidget()->findChild<QTableView*>()) {
        activateWindow();
        table->setFocus();
    }
}

void EditorArea::switchView() {
    if (editor_ != nullptr) {
        tabs_->setCurrentIndex(tabs_->currentIndex() == editorTab ? tableTab : editorTab);
    }
    focusView();
}

const VisualEditor* EditorArea::editorFor(const std::string& type) const {
    const auto found = std::ranges::find_if(editors_, [&](const VisualEditor& editor) {
        return std::ranges::count(editor.types, type) != 0;
    });
    return found != editors_.end() ? &*found : nullptr;
}

void EditorArea::showType() {
    const std::string type = document_.selection().key.type;
    const schema::Node* node = document_.project().catalog().find(type);
    title_->setText(node != nullptr ? qt(node->title) : readable(type));
    description_->setText(node != nullptr ? qt(node->description) : "");
    if (std::exchange(type_, type) == type) {
        return;
    }
    const VisualEditor* previous = std::exchange(editor_, editorFor(type));
    tabs_->setVisible(editor_ != nullptr);
    // Selecting a record of another of its types from inside an editor must not leave it.
    if (editor_ != nullptr &&
        (editor_ != previous || !(host_->underMouse() || host_->hasFocus()))) {
        const QSignalBlocker quiet(tabs_);
        tabs_->setTabText(editorTab, editor_->title);
        const bool showsTable =
            QSettings().value(tabSettingOf(type), type != editor_->types.front()).toBool();
        tabs_->setCurrentIndex(showsTable ? tableTab : editorTab);
    }
    showTab();
}

void EditorArea::showTab() {
    const bool showsEditor = editor_ != nullptr && tabs_->currentIndex() == editorTab;
    host_->showEditor(showsEditor ? editor_ : nullptr);
    pages_->setCurrentIndex(showsEditor ? editorTab : tableTab);
}

} // namespace playbench::editor::ui
