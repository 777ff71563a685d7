#pragma once

#include "editor/ui/base/document/document.h"
#include "runtime/player/game/game.h"
#include "runtime/player/sdl/speaker.h"

#include <QImage>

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
    /// Shows it at its first note, or else at its start. It plays by its own content until it is
    /// taken over.
    Status open(save::RecordingFile file);
    /// Where every playtest of this project is recorded.
    std::filesystem::path recordingsFolder() const;
    /// With the picture as it is now.
    void addNote(const QString& text, const QImage& picture);

    void seek(int tick, std::optional<int> commands = {});
    /// Plays on from the present moment, with the project's content.
    void takeOver();
    /// Takes over at the moment that was last gone to or taken over at, or else at the present one.
    void againFromHere();
    /// That moment; -1 if there is none.
    int anchor() const { return anchor_ ? anchor_->first : -1; }
    /// Takes over first.
    Status cheat(const sim::Cheat& command);
    /// Starts nothing, and says why.
    void refuse(const Error& error);
    /// Plays one of the project's sounds, with or without a run.
    void audition(const std::string& sound);
    void setMuted(bool muted);
    /// An empty id is the source language. A running game switches at once.
    void setLanguage(const std::string& language);
    /// Tells the document how far the quests are.
    void reportQuests();
    /// An opened recording's own, and then the project's.
    content::AssetReader assets() const;

    /// Null while nothing is being played.
    player::Game* game() { return game_.get(); }
    /// The home of a tester's saves and profiles. They lie outside the project, and apart from the
    /// standalone player's, under the project's id or else its folder.
    Result<std::filesystem::path> saveFile() const;

    /// Why the game is not on the present content, or did not start; empty if all is well.
    const QString& warning() const { return warning_; }

Q_SIGNALS:
    void started();
    /// What has started is a recording.
    void opened();
    /// A person is to play on.
    void resumed();
    /// A run began or ended, or the warning or the content changed.
    void changed();

private:
    void passOn(const std::set<RecordKey>& records);
    Status leave(player::Intent wish);
    void holdBackAll();
    void adopt(player::Game game, std::unique_ptr<player::Soundtrack> soundtrack);
    void markAnchor();
    std::vector<content::ResolvedRecord>
    inLanguage(std::vector<content::ResolvedRecord> records) const;
    /// Opens the sound device on first use.
    player::Speaker& speaker();

    Document& document_;
    std::unique_ptr<player::Speaker> speaker_;
    bool isMuted_ = false;
    std::unique_ptr<player::Soundtrack> soundtrack_;
    std::unique_ptr<player::Game> game_;

    std::string language_;
    std::set<RecordKey> heldBack_;
    QString warning_;
    /// Whether the game may be on content that is not the last that was passed on.
    bool isBehind_ = false;
    /// A tick, and the commands that had been sent.
    std::optional<std::pair<int, int>> anchor_;
    content::AssetReader recordedAssets_ = content::noAssets();
};

} // namespace playbench::editor::ui
