#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/playtest/session/playtest.h"

#include <QBuffer>

namespace playbench::editor::ui {

// A playtest's past: going there, and on from there.

Status Playtest::open(save::RecordingFile file) {
    auto run = replay::Playthrough::open(std::move(file.recording));
    if (Status left = run ? leave(player::Intent::Retry) : run.error(); !left) {
        return left;
    }
    recordedAssets_ = content::assetsInMemory(std::move(file.assets));
    auto soundtrack = std::make_unique<player::Soundtrack>(speaker(), assets());
    player::Game game(std::move(*run), soundtrack.get());
    adopt(std::move(game), std::move(soundtrack));
    const replay::Recording& recording = game_->run().recording();
    const auto& divergence = game_->run().divergence();
    warning_ = divergence ? qt(save::describeDivergence(recording, *divergence)) : "";
    recording.notes.empty() ? seek(0)
                            : seek(recording.notes.front().tick, recording.notes.front().commands);
    Q_EMIT opened();
    return Done{};
}

void Playtest::addNote(const QString& text, const QImage& picture) {
    QBuffer png;
    picture.save(&png, "PNG");
    game_->session().addNote(text.toStdString(), png.data().toStdString());
    Q_EMIT changed();
}

void Playtest::seek(int tick, std::optional<int> commands) {
    game_->playback().seek(tick, commands);
    isBehind_ = true;
    markAnchor();
    Q_EMIT changed();
}

void Playtest::markAnchor() {
    anchor_ = {game_->simulation().tick(), static_cast<int>(game_->run().commandsSoFar().size())};
}

void Playtest::takeOver() {
    game_->playback().takeOver();
    markAnchor();
    document_.settle();
    passOn({});
    game_->playback().setPaused(false);
    Q_EMIT resumed();
}

void Playtest::againFromHere() {
    if (anchor_) {
        seek(anchor_->first, anchor_->second);
    }
    takeOver();
}

Status Playtest::cheat(const sim::Cheat& command) {
    if (!game_) {
        return Error{"Press F5 to play first."};
    }
    const bool wasInThePast = game_->run().isInThePast();
    Status done = game_->apply(command);
    if (done && wasInThePast) {
        passOn({});
    }
    return done;
}

} // namespace playbench::editor::ui
