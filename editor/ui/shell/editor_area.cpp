#include "editor/ui/shell/editor_area.h"

#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/dialogue/dialogue_model.h"
#include "editor/ui/features/editors/elites/elites_model.h"
#include "editor/ui/features/editors/evolutions/evolutions_model.h"
#include "editor/ui/features/editors/levels/generator/generator_model.h"
#include "editor/ui/features/editors/levels/level_model.h"
#include "editor/ui/features/editors/levels/tileset/tileset_model.h"
#include "editor/ui/features/editors/loot/loot_model.h"
#include "editor/ui/features/editors/modes/mode_model.h"
#include "editor/ui/features/editors/prerequisites/prerequisites_model.h"
#include "editor/ui/features/editors/roster/roster_model.h"
#include "editor/ui/features/editors/shop/shop_model.h"
#include "editor/ui/features/editors/statuses/statuses_model.h"
#include "editor/ui/features/editors/synergies/synergies_model.h"
#include "editor/ui/features/editors/waves/waves_model.h"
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

template <class Model>
EditorModel* newModel(Document& document) {
    return new Model(document);
}

EditorKind graphOf(const std::string& type) {
    return {"Graph",
            {type},
            "features/editors/prerequisites/PrerequisitesEditor.qml",
            [type](Document& document) { return new PrerequisitesModel(document, type); }};
}

const EditorKind* editorFor(const std::string& type) {
    static const std::vector<EditorKind> kinds = {
        {"Canvas", {"levels"}, "features/editors/levels/LevelEditor.qml", newModel<LevelModel>},
        {"Tiles",
         {"tilesets"},
         "features/editors/levels/tileset/TilesetEditor.qml",
         newModel<TilesetModel>},
        {"Seeds",
         {"generators"},
         "features/editors/levels/generator/GeneratorEditor.qml",
         newModel<GeneratorModel>},
        {"Timeline",
         {"wave_tables"},
         "features/editors/waves/WavesEditor.qml",
         newModel<WavesModel>},
        {"Roster", {"enemies"}, "features/editors/roster/RosterEditor.qml", newModel<RosterModel>},
        {"Shares", {"elites"}, "features/editors/elites/ElitesEditor.qml", newModel<ElitesModel>},
        {"Shop",
         {"shops", "items", "tiers"},
         "features/editors/shop/ShopEditor.qml",
         newModel<ShopModel>},
        {"Graph",
         {"evolutions"},
         "features/editors/evolutions/EvolutionsEditor.qml",
         newModel<EvolutionsModel>},
        {"Script",
         {"dialogues"},
         "features/editors/dialogue/DialogueEditor.qml",
         newModel<DialogueModel>},
        graphOf("quests"),
        graphOf("upgrades"),
        graphOf("skills"),
        {"Systems", {"modes"}, "features/editors/modes/ModeEditor.qml", newModel<ModeModel>},
        {"Tags",
         {"synergies"},
         "features/editors/synergies/SynergiesEditor.qml",
         newModel<SynergiesModel>},
        {"Odds", {"loot_tables"}, "features/editors/loot/LootEditor.qml", newModel<LootModel>},
        {"Stacks",
         {"status_effects"},
         "features/editors/statuses/StatusesEditor.qml",
         newModel<StatusesModel>},
    };
    const auto kind = std::ranges::find_if(
        kinds, [&](const EditorKind& one) { return std::ranges::count(one.types, type) != 0; });
    return kind != kinds.end() ? &*kind : nullptr;
}

QString tabSettingOf(const std::string& type) {
    return "showsTable/" + qt(type);
}

} // namespace

EditorArea::EditorArea(Document& document, QWidget* table)
    : document_(document), title_(plainLabel({}, "heading")),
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
    } else {
        activateWindow();
        pages_->currentWidget()->findChild<QTableView*>()->setFocus();
    }
}

void EditorArea::switchView() {
    if (kind_ != nullptr) {
        tabs_->setCurrentIndex(tabs_->currentIndex() == editorTab ? tableTab : editorTab);
    }
    focusView();
}

void EditorArea::showType() {
    const std::string type = document_.selection().key.type;
    const schema::Node* node = document_.project().catalog().find(type);
    title_->setText(node != nullptr ? qt(node->title) : readable(type));
    description_->setText(node != nullptr ? qt(node->description) : "");
    if (std::exchange(type_, type) == type) {
        return;
    }
    const EditorKind* previous = std::exchange(kind_, editorFor(type));
    tabs_->setVisible(kind_ != nullptr);
    // Picking an item inside the shop's editor should not leave that editor.
    if (kind_ != nullptr && (kind_ != previous || !(host_->underMouse() || host_->hasFocus()))) {
        const QSignalBlocker quiet(tabs_);
        tabs_->setTabText(editorTab, kind_->title);
        const bool showsTable =
            QSettings().value(tabSettingOf(type), type != kind_->types.front()).toBool();
        tabs_->setCurrentIndex(showsTable ? tableTab : editorTab);
    }
    showTab();
}

void EditorArea::showTab() {
    const bool showsEditor = kind_ != nullptr && tabs_->currentIndex() == editorTab;
    host_->showEditor(showsEditor ? kind_ : nullptr);
    pages_->setCurrentIndex(showsEditor ? editorTab : tableTab);
}

} // namespace playbench::editor::ui
