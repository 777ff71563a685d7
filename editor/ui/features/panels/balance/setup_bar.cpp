#include "editor/ui/features/panels/balance/setup_bar.h"

#include "editor/export/playable.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>

namespace playbench::editor::ui {

namespace {

QSpinBox* makeNumberBox(const char* name, const QString& prefix, int lowest, int highest,
                        int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setPrefix(prefix);
    box->setRange(lowest, highest);
    box->setValue(value);
    box->setMaximumWidth(110);
    return box;
}

} // namespace

SetupBar::SetupBar(Document& document, QWidget* last)
    : document_(document), bot_(new QComboBox), character_(new QComboBox), mode_(new QComboBox),
      runs_(makeNumberBox("labRuns", "Runs ", 2, 10'000, 100)),
      seed_(makeNumberBox("labSeed", "Seed ", 0, std::numeric_limits<int>::max(), 1)),
      players_(makeNumberBox("labPlayers", "Players ", 1, limits::players, 1)),
      preferences_(new QLineEdit), follows_(new QCheckBox("Run after each edit")) {
    for (const bots::Skill& skill : bots::skills()) {
        bot_->addItem(qt(skill.name) + " bot", QStringList{qt(skill.name)});
    }
    bot_->insertItem(3, "all three", QStringList{"average", "novice", "expert"});
    bot_->setObjectName("labBot");
    bot_->setToolTip("Of all three, Compare, Sweep and Tune take the average bot");
    for (QComboBox* box : {bot_, character_, mode_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(4);
    }
    QWidget* more = makeMore();
    QToolButton* showMore = iconButton("sliders", "More settings");
    showMore->setCheckable(true);
    connect(showMore, &QToolButton::toggled, more, &QWidget::setVisible);
    auto* row = new QHBoxLayout;
    row->addWidget(bot_, 1);
    row->addWidget(character_, 1);
    row->addWidget(runs_);
    row->addWidget(showMore);
    row->addWidget(last);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 0);
    layout->addLayout(row);
    layout->addWidget(more);
    more->hide();
}

QWidget* SetupBar::makeMore() {
    preferences_->setObjectName("labPreferences");
    preferences_->setPlaceholderText("Build preferences: upgrades/might=3 tag:fire=0");
    preferences_->setToolTip(
        "Factors on how much the bot wants a weapon, upgrade, item, skill or tag");
    follows_->setObjectName("labFollows");
    auto* more = new QWidget;
    auto* grid = new QGridLayout(more);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->addWidget(mode_, 0, 0);
    grid->addWidget(seed_, 0, 1);
    grid->addWidget(players_, 0, 2);
    grid->addWidget(preferences_, 1, 0);
    grid->addWidget(follows_, 1, 1, 1, 2);
    return more;
}

bool SetupBar::followsEdits() const {
    return follows_->isChecked();
}

void SetupBar::refill() {
    for (const auto& [box, type, first] : {std::tuple{character_, "characters", "Any character"},
                                           {mode_, "modes", "The default mode"}}) {
        const QVariant chosen = box->currentData();
        box->clear();
        box->addItem(first, "");
        for (const RecordPtr& record : document_.project().records(type)) {
            box->addItem(qt(record->key.id), qt(record->key.id));
        }
        box->setCurrentIndex(std::max(0, box->findData(chosen)));
    }
}

Result<LabSetup> SetupBar::setup() const {
    document_.settle();
    const auto all = playableContent(document_.analysis());
    std::vector<std::string> words;
    for (const QString& word :
         preferences_->text().split(QRegularExpression("[\\s;]+"), Qt::SkipEmptyParts)) {
        words.push_back(word.toStdString());
    }
    const auto preferences = all ? bots::readPreferences(**all, words) : all.error();
    if (!preferences) {
        return preferences.error();
    }
    LabSetup setup{document_.project(), *all, {}};
    for (const QString& bot : bot_->currentData().toStringList()) {
        Batch& batch = setup.batches.emplace_back();
        batch.setup = {.seed = static_cast<std::uint64_t>(seed_->value()),
                       .mode = mode_->currentData().toString().toStdString(),
                       .characters = std::vector(
                           players_->value(), character_->currentData().toString().toStdString())};
        batch.skill = *bots::findSkill(bot.toStdString());
        batch.skill.preferences = *preferences;
        batch.runs = runs_->value();
    }
    return setup;
}

} // namespace playbench::editor::ui
