#include "editor/ui/features/panels/playtest/build_dialog.h"

#include "editor/balance/starting_point.h"
#include "editor/ui/base/look/text.h"
#include "runtime/sim/api/wave_table.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace playbench::editor::ui {
namespace {

QSpinBox* makeSpinBox(const QString& name, int lowest, int highest) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(lowest, highest);
    box->setKeyboardTracking(false);
    return box;
}

} // namespace

BuildDialog::BuildDialog(QWidget* parent, content::ContentPtr all, RecordKey place,
                         sim::RunSetup setup)
    : QDialog(parent), all_(std::move(all)), place_(std::move(place)), setup_(std::move(setup)),
      character_(new QComboBox), wave_(makeSpinBox("wave", 1, 1)),
      level_(makeSpinBox("level", 1, limits::playerLevel)),
      gold_(makeSpinBox("gold", 0, 1'000'000)) {
    setWindowTitle("Play from here");
    const content::ModeDef& mode = (*all_)[all_->find<content::ModeDef>(setup_.mode)];
    for (const auto character : all_->poolOf(mode.characters)) {
        character_->addItem(qt((*all_)[character].name), qt(all_->idOf(character)));
    }
    character_->setCurrentIndex(character_->findData(qt(setup_.characters.at(0))));
    wave_->setMaximum(sim::isEndless(mode) ? limits::waves
                                           : sim::waveCount(sim::tableOf(*all_, mode)));
    wave_->setValue(setup_.firstWave);

    auto* top = new QHBoxLayout;
    for (const auto& [name, box] : std::initializer_list<std::pair<const char*, QWidget*>>{
             {"Character", character_}, {"Wave", wave_}, {"Level", level_}, {"Gold", gold_}}) {
        top->addWidget(plainLabel(name));
        top->addWidget(box, 1);
        top->addSpacing(8);
    }
    auto* columns = new QHBoxLayout;
    columns->addWidget(makeColumn<content::WeaponDef>("Weapons", "weapons"));
    columns->addWidget(makeColumn<content::UpgradeDef>("Upgrades", "upgrades"));
    columns->addWidget(makeColumn<content::ItemDef>("Items", "items"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Play", QDialogButtonBox::AcceptRole)->setDefault(true);
    QPushButton* typical = buttons->addButton("Typical build", QDialogButtonBox::ResetRole);
    typical->setAutoDefault(false);
    typical->setToolTip("What a bot has when it reaches this wave with this character");
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addLayout(columns, 1);
    layout->addWidget(buttons);
    resize(720, 480);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(typical, &QPushButton::clicked, this, &BuildDialog::fillWithTypical);
    connect(character_, &QComboBox::activated, this, &BuildDialog::fillWithTypical);
    fillWith(setup_.headStart);
}

sim::RunSetup BuildDialog::setup() const {
    sim::RunSetup setup = setup_;
    setup.characters = {character_->currentData().toString().toStdString()};
    setup.firstWave = wave_->value();
    setup.headStart = {level_->value(), gold_->value()};
    for (const auto& [key, box] : levels_) {
        setup.headStart.build.push_back({key.type, key.id, box->value()});
    }
    return setup;
}

template <class Def>
QWidget* BuildDialog::makeColumn(const QString& title, const std::string& type) {
    auto* page = new QWidget;
    page->setObjectName("page");
    auto* form = new QFormLayout(page);
    form->addRow(plainLabel(title, "strong"));
    for (const auto record : all_->all<Def>()) {
        const RecordKey key = {type, all_->idOf(record)};
        const Def& def = (*all_)[record];
        int most = 0;
        if constexpr (requires { def.maxLevel; }) {
            most = def.maxLevel;
        } else {
            most = def.maxCount;
        }
        QSpinBox* box = makeSpinBox(qt(key.name()), 0, most);
        box->setSpecialValueText("–");
        form->addRow(plainLabel(qt(def.name)), box);
        levels_.emplace_back(key, box);
    }
    auto* area = new QScrollArea;
    area->setWidget(page);
    area->setWidgetResizable(true);
    return area;
}

void BuildDialog::fillWithTypical() {
    if (const auto start = typicalStartAt(all_, place_, setup())) {
        fillWith(*start);
    }
}

void BuildDialog::fillWith(const sim::HeadStart& start) {
    level_->setValue(start.level);
    gold_->setValue(start.gold);
    for (const auto& [key, box] : levels_) {
        const auto part = std::ranges::find(start.build, key, [](const sim::BuildPart& one) {
            return RecordKey{one.type, one.id};
        });
        box->setValue(part != start.build.end() ? part->level : 0);
    }
}

} // namespace playbench::editor::ui
