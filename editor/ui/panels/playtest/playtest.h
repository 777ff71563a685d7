#pragma once

#include "editor/ui/document/document.h"
#include "runtime/player/game.h"
#include "runtime/player/sound/speaker.h"

namespace playbench::editor::ui {

/// A run on the document's present content, saved or not. It passes each valid edit on to the
/// running game, and holds edits back while the project has errors.
class Playtest : public QObject {
    Q_OBJECT

public:
    Playtest(Document& document, QObject* parent);
    ~Playtest() override;

    /// While the project has errors, a run that is going starts again on its last good content.
    void start(const sim::RunSetup& setup);
    void stop();
    /// Starts nothing, and says why.
    void refuse(const Error& error);
    /// Plays one of the project's sounds, with or without a run.
    void audition(const std::string& sound);
    void setMuted(bool muted);
    /// An empty id is the source language. A running game switches at once.
    void setLanguage(const std::string& language);
    /// Tells the document how far the quests are.
    void reportQuests();
    const content::AssetReader& assets() const { return document_.project().assets(); }

    /// Null while nothing is being played.
    player::Game* game() { return game_.get(); }
    /// A tester's save and profiles lie outside the project, and apart from the standalone
    /// player's.
    std::filesystem::path saveFile() const;

    /// Why the game is not on the present content, or did not start; empty if all is well.
    const QString& warning() const { return warning_; }

Q_SIGNALS:
    void started();
    /// A run began or ended, or the warning or the content changed.
    void changed();

private:
    void passOn(const std::set<RecordKey>& records);
    Status leave(player::Intent wish);
    void holdBackAll();
    std::vector<content::ResolvedRecord>
    inLanguage(std::vector<content::ResolvedRecord> records) const;
    /// Opens the sound device on first use.
    player::Mixer& mixer();

    Document& document_;
    std::unique_ptr<player::Speaker> speaker_;
    bool isMuted_ = false;
    std::unique_ptr<player::Soundtrack> soundtrack_;
    std::unique_ptr<player::Game> game_;

    std::string language_;
    std::set<RecordKey> heldBack_;
    QString warning_;
};

} // namespace playbench::editor::ui
