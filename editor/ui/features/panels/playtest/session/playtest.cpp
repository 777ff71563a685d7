#include "editor/ui/features/panels/playtest/session/playtest.h"

#include "editor/export/playable.h"
#include "editor/project/strings.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"
#include "runtime/content/translation.h"
#include "runtime/sim/api/questions.h"

#include <QStandardPaths>

namespace playbench::editor::ui {
namespace {

std::filesystem::path testerPath(const char* kind, const Document& document) {
    const std::filesystem::path data =
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString();
    return data / "playbench" / kind / hashText(hashBytes(document.folder().string()));
}

} // namespace

Playtest::Playtest(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::replaced, this, &Playtest::stop);
    connect(&document, &Document::changed, this, &Playtest::passOn);
}

void Playtest::start(const sim::RunSetup& setup) {
    document_.settle();
    auto records = playableRecords(document_.analysis());
    auto content =
        records ? content::Content::load(inLanguage(std::move(*records))) : records.error();
    const bool isCurrent = static_cast<bool>(content);
    if (!isCurrent && game_) {
        content = game_->simulation().content();
    }
    const Status left = content ? leave(player::Intent::Retry) : content.error();
    recordedAssets_ = isCurrent ? content::noAssets() : recordedAssets_;
    auto soundtrack = left ? std::make_unique<player::Soundtrack>(speaker(), assets()) : nullptr;
    const auto home = left ? saveFile() : left.error();
    auto game = home ? player::Game::start(*content, setup, soundtrack.get(), *home) : home.error();
    if (game) {
        adopt(std::move(*game), std::move(soundtrack));
        isBehind_ = !isCurrent;
        if (isCurrent) {
            heldBack_.clear();
            warning_.clear();
        }
        Q_EMIT changed();
    } else {
        refuse(game.error());
    }
}

void Playtest::adopt(player::Game game, std::unique_ptr<player::Soundtrack> soundtrack) {
    game_ = std::make_unique<player::Game>(std::move(game));
    soundtrack_ = std::move(soundtrack);
    game_->session().record(recordingsFolder(), assets());
    anchor_.reset();
    Q_EMIT started();
}

Result<std::filesystem::path> Playtest::saveFile() const {
    const std::filesystem::path byFolder = testerPath("playtest_saves", document_);
    const Json* project = document_.resolved({RecordKey::project()});
    const std::string id = project != nullptr ? textOf(*project, "id") : "";
    return save::homeOfGame(byFolder.parent_path(), id.empty() ? std::nullopt : std::optional(id),
                            {byFolder.filename().string()});
}

std::filesystem::path Playtest::recordingsFolder() const {
    return testerPath("recordings", document_);
}

content::AssetReader Playtest::assets() const {
    return
        [recorded = recordedAssets_, own = document_.project().assets()](const std::string& path) {
            auto bytes = recorded(path);
            return bytes ? bytes : own(path);
        };
}

Playtest::~Playtest() {
    // There is no window left to tell of a failure.
    [[maybe_unused]] const Status left = leave(player::Intent::Quit);
}

Status Playtest::leave(player::Intent wish) {
    return game_ ? game_->leave(wish) : Done{};
}

void Playtest::refuse(const Error& error) {
    warning_ = "Cannot play. " + qt(error.message);
    Q_EMIT changed();
}

void Playtest::audition(const std::string& sound) {
    const content::ContentPtr& all = document_.lastGoodContent();
    if (const auto record =
            all ? all->find<content::SoundDef>(sound) : content::Ref<content::SoundDef>()) {
        const player::Voice voice = player::Soundtrack(speaker(), assets()).voiceOf(all, record);
        speaker().mixer().play(player::VoicePool::Global, voice);
    }
}

void Playtest::setMuted(bool muted) {
    isMuted_ = muted;
    if (speaker_) {
        speaker_->mixer().setMuted(muted);
    }
}

void Playtest::setLanguage(const std::string& language) {
    if (std::exchange(language_, language) != language && game_) {
        holdBackAll();
        passOn({});
    }
}

void Playtest::holdBackAll() {
    for (const RecordPtr& record : document_.project().allRecords()) {
        heldBack_.insert(record->key);
    }
}

std::vector<content::ResolvedRecord>
Playtest::inLanguage(std::vector<content::ResolvedRecord> records) const {
    const Json* language = document_.resolved({{"languages", language_}});
    if (language == nullptr || records.empty()) {
        return records;
    }
    return content::translated(std::move(records),
                               stringsIn(document_.analysis().resolved(), language_),
                               textOf(*language, "font"));
}

void Playtest::reportQuests() {
    std::map<std::string, LiveQuest> quests;
    if (game_) {
        const sim::Simulation& simulation = game_->simulation();
        const sim::Frame& frame = simulation.frame();
        for (const sim::QuestView& view : frame.quests) {
            LiveQuest& quest = quests[frame.content->idOf(view.quest)];
            quest.isComplete = view.isComplete;
            for (std::size_t index = 0; index < frame[view.quest].objectives.size(); ++index) {
                quest.progress.push_back(sim::progressOf(simulation, view.quest, index));
            }
        }
    }
    document_.setLiveQuests(std::move(quests));
}

player::Speaker& Playtest::speaker() {
    if (!speaker_) {
        speaker_ = std::make_unique<player::Speaker>();
        setMuted(isMuted_);
    }
    return *speaker_;
}

void Playtest::stop() {
    const Status left = leave(player::Intent::Quit);
    game_.reset();
    soundtrack_.reset();
    heldBack_.clear();
    warning_ = left ? "" : qt(left.error().message);
    Q_EMIT changed();
}

void Playtest::passOn(const std::set<RecordKey>& records) {
    warning_.clear();
    if (game_ && (game_->run().isInThePast() || game_->run().divergence())) {
        warning_ = "Edits wait until you take over.";
    } else if (game_) {
        const Analysis& analysis = document_.analysis();
        heldBack_.insert(records.begin(), records.end());
        if (!language_.empty() && records.contains({"languages", language_})) {
            holdBackAll();
        }
        Status applied =
            Error{"The project has " + countOf(analysis.count(Severity::Error), "error") + "."};
        if (analysis.count(Severity::Error) == 0) {
            const auto changes = isBehind_
                                     ? game_->simulation().content()->changesTo(
                                           inLanguage(*playableRecords(analysis)))
                                     : inLanguage(playableRecords(analysis.resolved(), heldBack_));
            applied = changes.empty() ? Done{} : game_->apply(sim::EditContent{changes});
        }
        if (applied) {
            heldBack_.clear();
            isBehind_ = false;
        } else {
            warning_ = "Playing the last good content. " + qt(applied.error().message);
        }
    }
    Q_EMIT changed();
}

} // namespace playbench::editor::ui
