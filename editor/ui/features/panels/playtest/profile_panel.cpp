#include "editor/ui/features/panels/playtest/profile_panel.h"

#include "editor/checks/pools.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/wording.h"
#include "runtime/save/ledger.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QFormLayout>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace playbench::editor::ui {

namespace {

constexpr int richest = 1'000'000'000;

std::set<std::string> idsIn(const Json& list) {
    std::set<std::string> ids;
    for (const Json& entry : list) {
        ids.insert(textAt(&entry, ""));
    }
    return ids;
}

QString describeSaves(const std::vector<std::filesystem::path>& files) {
    QStringList lines;
    for (const std::filesystem::path& file : files) {
        const auto saved = save::read(file);
        lines << qt(!saved ? saved.error().message
                           : "Saved game of " + saved->mode + ": " + saved->character +
                                 (saved->level.empty() ? " on floor " + std::to_string(saved->floor)
                                                       : " in " + saved->level) +
                                 ".");
    }
    return lines.empty() ? "No saved game." : lines.join(' ');
}

Status resetProfiles(const std::filesystem::path& home) {
    for (const std::filesystem::path& file : save::saveFilesOf(home)) {
        save::Keeper keeper(file);
        const bool hasProfiles = keeper.found() && keeper.found()->run != 0;
        if (Status removed = hasProfiles ? keeper.removeSave() : Done{}; !removed) {
            return removed;
        }
    }
    return save::Keeper(home).replaceProfiles({});
}

} // namespace

ProfilePanel::ProfilePanel(Document& document, Playtest& playtest)
    : Panel("profile", "Profile"), document_(document), playtest_(playtest), player_(new QComboBox),
      state_(plainLabel({}, "muted")), deleteSave_(new QPushButton("Delete save")),
      area_(new QScrollArea) {
    for (int player = 1; player <= limits::players; ++player) {
        player_->addItem(QString("Player %1").arg(player));
    }
    auto* resetAll = new QPushButton("Reset");
    resetAll->setObjectName("resetProfiles");
    resetAll->setToolTip("Start again with new profiles for all players");
    player_->setObjectName("profilePlayer");
    deleteSave_->setObjectName("deleteSave");
    state_->setObjectName("profileState");
    state_->setWordWrap(true);
    area_->setWidgetResizable(true);
    area_->setFrameShape(QFrame::NoFrame);
    auto* bar = new QHBoxLayout;
    bar->addWidget(player_, 1);
    bar->addWidget(deleteSave_);
    bar->addWidget(resetAll);
    auto* page = new QWidget;
    page->setToolTip("Yours as a tester of this project. The standalone player keeps its own");
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 6, 6, 2);
    layout->addLayout(bar);
    layout->addWidget(state_);
    layout->addWidget(area_, 1);
    setWidget(page);

    // A running game writes the files without a word.
    timer_.setInterval(400);
    connect(&timer_, &QTimer::timeout, this, [this] { isShowing() ? refresh() : timer_.stop(); });
    refreshWhileShowing(document, timer_);
    const auto forget = [this] { shown_.reset(); };
    connect(&document, &Document::changed, this, forget);
    connect(&document, &Document::replaced, this, forget);
    connect(this, &QDockWidget::visibilityChanged, this, &ProfilePanel::refresh);
    connect(player_, &QComboBox::currentIndexChanged, this, &ProfilePanel::refresh);
    connect(resetAll, &QPushButton::clicked, this, &ProfilePanel::reset);
    connect(deleteSave_, &QPushButton::clicked, this, &ProfilePanel::deleteSave);
}

bool ProfilePanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Wheel) {
        // It scrolls the list, and changes no field that passes under the pointer.
        event->ignore();
        return true;
    }
    return Panel::eventFilter(watched, event);
}

void ProfilePanel::refresh() {
    if (!isShowing() || !document_.isOpen()) {
        return;
    }
    const auto home = playtest_.saveFile();
    if (!home) {
        return state_->setText(qt(home.error().message));
    }
    const auto stored = save::loadProfiles(save::profileFileOf(*home));
    Result<std::vector<sim::Profile>> players =
        stored ? Result<std::vector<sim::Profile>>(stored->settled()) : stored.error();
    const std::vector<std::filesystem::path> saves = save::saveFilesOf(*home);
    deleteSave_->setEnabled(!saves.empty());
    deleteSave_->setText(saves.size() > 1 ? "Delete saves" : "Delete save");
    const player::Game* game = playtest_.game();
    const bool isInRun = game != nullptr && game->simulation().tick() > 0 &&
                         game->simulation().outcome() == sim::Outcome::Playing &&
                         !game->simulation().frame().isTrial;
    QString note = isInRun ? "As if the run ended now. " : "";
    note += game != nullptr ? "A change here ends the playtest. " : "";
    note = mode() == nullptr ? "No mode keeps a profile. " : note;
    state_->setText(players ? note + describeSaves(saves)
                            : qt(players.error().message) + " Reset replaces it.");
    const bool hasProfile = players && mode() != nullptr;
    player_->setEnabled(hasProfile);
    if (!hasProfile) {
        shown_.reset();
        area_->setWidget(new QWidget);
        area_->widget()->setObjectName("page");
    } else if (const sim::Profile& profile = chosenIn(*players); shown_ != profile) {
        rebuild(profile);
    }
}

void ProfilePanel::rebuild(const sim::Profile& profile) {
    shown_ = profile;
    auto* page = new QWidget;
    page->setObjectName("page");
    form_ = new QFormLayout(page);
    form_->setContentsMargins(3, 3, 6, 3);
    addNumber("bank", "Bank", profile.bank, richest,
              [](sim::Profile& own, int value) { own.bank = value; });
    addNumber("runs", "Runs", profile.runs, richest,
              [](sim::Profile& own, int value) { own.runs = value; });
    addGear(profile);
    addSkills(profile);
    addUnlocks(profile);
    for (QWidget* field : page->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        field->setFocusPolicy(field->focusPolicy() == Qt::WheelFocus ? Qt::StrongFocus
                                                                     : field->focusPolicy());
        field->installEventFilter(this);
    }
    area_->setWidget(page);
}

void ProfilePanel::addNumber(const QString& name, const QString& label, int value, int most,
                             const std::function<void(sim::Profile&, int)>& set) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(0, std::max(most, value));
    box->setValue(value);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this,
            [this, set](int wanted) { change([&](sim::Profile& own) { set(own, wanted); }); });
    form_->addRow(plainLabel(label), box);
}

void ProfilePanel::addGear(const sim::Profile& profile) {
    std::set<std::string> ids = idsIn(listAt(mode(), "/profile/armory"));
    for (const auto& owned : profile.gear) {
        ids.insert(owned.first);
    }
    if (!ids.empty()) {
        form_->addRow(plainLabel("Gear", "strong"));
    }
    for (const std::string& id : ids) {
        auto* box = new QComboBox;
        box->setObjectName(qt("items/" + id));
        box->addItems({"–", "Owned", "Worn"});
        box->setCurrentIndex(
            profile.worn.contains(id) ? 2 : static_cast<int>(profile.gear.contains(id)));
        connect(box, &QComboBox::currentIndexChanged, this, [this, id](int state) {
            change([&](sim::Profile& own) {
                own.gear.erase(id);
                own.worn.erase(id);
                if (state > 0) {
                    own.gear[id] = 1;
                }
                if (state > 1) {
                    own.worn.insert(id);
                }
            });
        });
        const std::string name = document_.nameOf({"items", id});
        form_->addRow(plainLabel(qt(name.empty() ? id : name)), box);
    }
}

void ProfilePanel::addSkills(const sim::Profile& profile) {
    const auto skills = document_.project().records("skills");
    if (!skills.empty()) {
        form_->addRow(plainLabel("Skills", "strong"));
    }
    for (const RecordPtr& skill : skills) {
        const std::string id = skill->key.id;
        const double most =
            std::clamp(numberAt(document_.resolved({skill->key}), "/max_level"), 1.0, 1000.0);
        addNumber(qt(skill->key.name()), qt(document_.nameOf(skill->key)),
                  profile.skills.contains(id) ? profile.skills.at(id) : 0, static_cast<int>(most),
                  [id](sim::Profile& own, int level) {
                      own.skills[id] = level;
                      std::erase_if(own.skills,
                                    [](const auto& entry) { return entry.second == 0; });
                  });
    }
}

void ProfilePanel::addUnlocks(const sim::Profile& profile) {
    std::set<std::string> ids = idsIn(listAt(mode(), "/loadout/locked_weapons"));
    ids.insert(profile.unlocked.begin(), profile.unlocked.end());
    if (!ids.empty()) {
        form_->addRow(plainLabel("Unlocked weapons", "strong"));
    }
    for (const std::string& id : ids) {
        auto* box = new QCheckBox;
        box->setObjectName(qt("weapons/" + id));
        box->setChecked(profile.unlocked.contains(id));
        connect(box, &QCheckBox::toggled, this, [this, id](bool isUnlocked) {
            change([&](sim::Profile& own) {
                own.unlocked.erase(id);
                if (isUnlocked) {
                    own.unlocked.insert(id);
                }
            });
        });
        const std::string name = document_.nameOf({"weapons", id});
        form_->addRow(plainLabel(qt(name.empty() ? id : name)), box);
    }
}

sim::Profile& ProfilePanel::chosenIn(std::vector<sim::Profile>& players) const {
    const auto index = static_cast<std::size_t>(player_->currentIndex());
    const double bank = std::clamp(numberAt(mode(), "/profile/starting_bank"), 0.0, 1.0 * richest);
    players.resize(std::max(players.size(), index + 1), {.bank = static_cast<int>(bank)});
    return players[index];
}

void ProfilePanel::change(const Change& edit) {
    playtest_.stop();
    const auto home = playtest_.saveFile();
    save::Keeper keeper(home ? *home : std::filesystem::path());
    auto players = home ? keeper.openProfiles() : home.error();
    if (!players) {
        return tell(players.error());
    }
    edit(chosenIn(*players));
    if (shown_) {
        edit(*shown_);
    }
    tell(keeper.replaceProfiles(*players));
}

void ProfilePanel::reset() {
    if (QMessageBox::question(
            this, "Reset profiles",
            "Your banks, gear, skills and unlocks as a tester of this project "
            "will be gone, and so will the saved runs that began with them. Reset them?") ==
        QMessageBox::Yes) {
        playtest_.stop();
        const auto home = playtest_.saveFile();
        tell(home ? resetProfiles(*home) : home.error());
        refresh();
    }
}

void ProfilePanel::deleteSave() {
    const auto home = playtest_.saveFile();
    if (!home || QMessageBox::question(this, deleteSave_->text(),
                                       "Your saved games as a tester of this project will be "
                                       "gone, in every mode. Delete them?") != QMessageBox::Yes) {
        return;
    }
    playtest_.stop();
    for (const std::filesystem::path& file : save::saveFilesOf(*home)) {
        tell(save::Keeper(file).removeSave());
    }
    refresh();
}

void ProfilePanel::tell(const Status& status) {
    if (!status) {
        Q_EMIT document_.notified(qt(status.error().message));
    }
}

const Json* ProfilePanel::mode() const {
    const Json* found = document_.resolved(
        {{"modes", textAt(document_.resolved({RecordKey::project()}), "/default_mode")}});
    for (const RecordPtr& record : document_.project().records("modes")) {
        found = isSetAt(found, "/profile/enabled") ? found : document_.resolved({record->key});
    }
    return isSetAt(found, "/profile/enabled") ? found : nullptr;
}

} // namespace playbench::editor::ui
