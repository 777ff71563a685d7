#include "editor/ui/features/panels/playtest/live/cheats_panel.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/playtest/live/script_edit.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace playbench::editor::ui {

namespace {

using CheatKind = sim::Cheat::Kind;

std::string chosenIn(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

QSpinBox* makeCount(const QString& name) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, limits::waves);
    return box;
}

} // namespace

CheatsPanel::CheatsPanel(Document& document, Playtest& playtest)
    : Panel("cheats", "Cheats"), document_(document), playtest_(playtest),
      answer_(plainLabel({}, "muted")), invulnerable_(new QCheckBox("Invulnerable")),
      bot_(new QCheckBox("A bot plays")) {
    auto* page = new QWidget;
    page->setObjectName("page");
    auto* form = new QFormLayout(page);
    answer_->setObjectName("cheatAnswer");
    answer_->setWordWrap(true);
    form->addRow(makeConsole());
    form->addRow(answer_);
    addSwitches(*form);
    QComboBox* gift = makePicker({"items", "weapons", "upgrades", "defenders"},
                                 {"give_item:", "give_weapon:", "give_upgrade:", "add_defender:"});
    addRow(*form, "Give", gift, [gift] { return sim::Cheat{CheatKind::Act, chosenIn(gift)}; });
    QComboBox* enemy = makePicker({"enemies"}, {"spawn:"});
    addRow(*form, "Spawn", enemy, [enemy] { return sim::Cheat{CheatKind::Act, chosenIn(enemy)}; });
    QSpinBox* wave = makeCount("cheatWave");
    addRow(*form, "Go to wave", wave,
           [wave] { return sim::Cheat{CheatKind::GoToWave, {}, wave->value()}; });
    QSpinBox* floor = makeCount("cheatFloor");
    addRow(*form, "Go to floor", floor,
           [floor] { return sim::Cheat{CheatKind::GoToFloor, {}, floor->value()}; });
    QComboBox* level = makePicker({"levels"});
    addRow(*form, "Go to level", level,
           [level] { return sim::Cheat{CheatKind::GoToLevel, chosenIn(level)}; });
    QComboBox* quest = makePicker({"quests"});
    auto* stage = new QComboBox;
    stage->addItems({"Not started", "Active", "Complete"});
    stage->setCurrentIndex(2);
    form->addRow(plainLabel("Quest"), quest);
    addRow(*form, "Set it to", stage, [quest, stage] {
        return sim::Cheat{CheatKind::SetQuest, chosenIn(quest), stage->currentIndex()};
    });
    auto* area = new QScrollArea;
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    setWidget(area);

    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, [this] { isShowing() ? refresh() : timer_.stop(); });
    refreshWhileShowing(document, timer_);
    connect(this, &QDockWidget::visibilityChanged, this, &CheatsPanel::refresh);
}

QWidget* CheatsPanel::makeConsole() {
    auto* console = new ScriptEdit(document_, true);
    console->setObjectName("console");
    console->setPlaceholderText("An action, such as give_gold:100");
    console->setToolTip("It runs on the first player. Tab completes, and Enter runs it");
    connect(console, &ScriptEdit::submitted, this, [this, console] {
        if (send({CheatKind::Act, console->text().simplified().toStdString()})) {
            console->selectAll();
        }
    });
    return console;
}

void CheatsPanel::addSwitches(QFormLayout& form) {
    auto* killAll = new QPushButton("Kill all");
    killAll->setObjectName("Kill all");
    invulnerable_->setObjectName("invulnerable");
    bot_->setObjectName("bot");
    auto* switches = new QVBoxLayout;
    switches->addWidget(invulnerable_);
    switches->addWidget(bot_);
    form.addRow(killAll, switches);
    connect(killAll, &QPushButton::clicked, this, [this] { send({CheatKind::KillAll}); });
    connect(invulnerable_, &QCheckBox::clicked, this,
            [this](bool isOn) { send({CheatKind::Invulnerable, {}, isOn ? 1 : 0}); });
    connect(bot_, &QCheckBox::clicked, this, [this](bool isOn) {
        if (playtest_.game() != nullptr) {
            playtest_.game()->playback().setBot(isOn ? std::optional(bots::skills().front())
                                                     : std::nullopt);
        }
    });
}

void CheatsPanel::addRow(QFormLayout& form, const QString& name, QWidget* choice,
                         const std::function<sim::Cheat()>& cheat) {
    auto* button = new QPushButton(name);
    button->setObjectName(name);
    button->setMinimumWidth(104);
    connect(button, &QPushButton::clicked, this, [this, cheat] { send(cheat()); });
    form.addRow(button, choice);
}

QComboBox* CheatsPanel::makePicker(const std::vector<std::string>& types,
                                   const std::vector<std::string>& verbs) {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setPlaceholderText("None in the project");
    pickers_.push_back({box, types, verbs});
    return box;
}

void CheatsPanel::refresh() {
    if (!isShowing()) {
        return;
    }
    if (std::exchange(filledAt_, document_.structureVersion()) != document_.structureVersion()) {
        refill();
    }
    const player::Game* game = playtest_.game();
    static const QString idle = "Press F5 to play first.";
    if (game == nullptr || answer_->text() == idle) {
        setRole(answer_, "muted");
        answer_->setText(game == nullptr ? idle : "Every cheat is part of the recording.");
    }
    widget()->setEnabled(game != nullptr);
    invulnerable_->setChecked(game != nullptr && game->simulation().frame().playersAreInvulnerable);
    bot_->setChecked(game != nullptr && game->playback().hasBot());
}

void CheatsPanel::refill() {
    for (const auto& [box, types, verbs] : pickers_) {
        const QVariant chosen = box->currentData();
        box->clear();
        for (std::size_t index = 0; index < types.size(); ++index) {
            const std::string kind =
                types.size() > 1
                    ? "  (" + document_.project().catalog().singular(types[index]) + ")"
                    : "";
            for (const RecordPtr& record : document_.project().records(types[index])) {
                box->addItem(qt(record->key.id + kind),
                             qt((verbs.empty() ? "" : verbs[index]) + record->key.id));
            }
        }
        box->setCurrentIndex(std::max(0, box->findData(chosen)));
    }
}

bool CheatsPanel::send(const sim::Cheat& cheat) {
    const Status done = cheat.kind == CheatKind::Act && cheat.text.empty()
                            ? Error{"There is nothing to do."}
                            : playtest_.cheat(cheat);
    answer_->setText(done ? qt(replay::describe(playtest_.game()->simulation(), cheat))
                          : qt(done.error().message));
    setRole(answer_, done ? "muted" : "error");
    return bool(done);
}

} // namespace playbench::editor::ui
