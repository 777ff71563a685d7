#include "editor/ui/panels/playtest/playtest.h"

#include "editor/export/playable.h"
#include "editor/ui/look/text.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {

Playtest::Playtest(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::replaced, this, &Playtest::stop);
    connect(&document, &Document::changed, this, &Playtest::passOn);
}

void Playtest::start(const sim::RunSetup& setup) {
    document_.settle();
    auto content = playableContent(document_.analysis());
    const bool isCurrent = static_cast<bool>(content);
    if (!isCurrent && game_) {
        content = game_->simulation().world().content;
    }
    auto simulation = content ? sim::Simulation::start(*content, setup) : content.error();
    if (simulation) {
        soundtrack_ = std::make_unique<player::Soundtrack>(mixer(), assets());
        game_ = std::make_unique<player::Game>(std::move(*simulation), soundtrack_.get());
        Q_EMIT started();
        setup_ = setup;
        if (isCurrent) {
            heldBack_.clear();
            warning_.clear();
        }
        Q_EMIT changed();
    } else {
        refuse(simulation.error());
    }
}

void Playtest::refuse(const Error& error) {
    warning_ = "Cannot play. " + qt(error.message);
    Q_EMIT changed();
}

void Playtest::audition(const std::string& sound) {
    const content::ContentPtr& all = document_.lastGoodContent();
    if (const auto record =
            all ? all->find<content::SoundDef>(sound) : content::Ref<content::SoundDef>()) {
        const player::Voice voice = player::Soundtrack(mixer(), assets()).voiceOf(all, record);
        mixer().play(player::VoicePool::Global, voice);
    }
}

void Playtest::setMuted(bool muted) {
    isMuted_ = muted;
    if (speaker_) {
        speaker_->mixer().setMuted(muted);
    }
}

player::Mixer& Playtest::mixer() {
    if (!speaker_) {
        speaker_ = std::make_unique<player::Speaker>();
        setMuted(isMuted_);
    }
    return speaker_->mixer();
}

void Playtest::stop() {
    game_.reset();
    soundtrack_.reset();
    heldBack_.clear();
    warning_.clear();
    Q_EMIT changed();
}

void Playtest::passOn(const std::set<RecordKey>& records) {
    warning_.clear();
    if (game_) {
        const Analysis& analysis = document_.analysis();
        heldBack_.insert(records.begin(), records.end());
        Status applied =
            Error{"The project has " + countOf(analysis.count(Severity::Error), "error") + "."};
        if (analysis.count(Severity::Error) == 0) {
            applied =
                game_->apply(sim::EditContent{playableRecords(analysis.resolved(), heldBack_)});
        }
        if (applied) {
            heldBack_.clear();
        } else {
            warning_ = "Playing the last good content. " + qt(applied.error().message);
        }
    }
    Q_EMIT changed();
}

} // namespace playbench::editor::ui
