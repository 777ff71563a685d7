#pragma once

#include "editor/project/record.h"
#include "runtime/content/content.h"
#include "runtime/sim/api/questions/dialogue_sandbox.h"

#include <functional>
#include <map>
#include <optional>

namespace playbench::editor::dialogue {

/// The preview of a dialogue: plays it in a sim::DialogueSandbox, and keeps a transcript.
class DialoguePreview {
public:
    /// Quests (0 not started, 1 active, 2 complete), items, "flags", and gold as "gold/gold".
    using Switches = std::map<RecordKey, int>;

    struct Said {
        enum class Kind : std::uint8_t { Line, Answer, Effect };

        Kind kind = Kind::Line;
        std::string speaker;
        std::string text;
    };

    /// In a new sandbox with these switches, from the first line at or after `line` that shows.
    Status start(const content::ContentPtr& all, const std::string& dialogue,
                 const Switches& switches, int line = 0);
    /// From the top, with the quests, items and flags as the conversation has left them.
    void talkAgain();
    /// Takes edited content. Stays at the same line, with the same quests, items and flags.
    Status follow(const content::ContentPtr& all);
    void set(const RecordKey& key, int value);
    /// By its position among `answers`.
    void answer(int option);

    bool isStarted() const { return sandbox_.has_value(); }
    const std::string& dialogue() const { return dialogue_; }
    /// Empty once the conversation is over.
    std::optional<int> line() const;
    const std::vector<Said>& transcript() const { return transcript_; }
    /// The choices that show, or one empty text to go on.
    std::vector<std::string> answers() const;
    /// What the dialogue's scripts name and the items that it was given, as it is now.
    Switches switches() const;

private:
    Result<content::Ref<content::DialogueDef>> findDialogue(const content::Content& all) const;
    /// Replaces the sandbox, with none if `opened` is an error.
    Status adopt(Result<sim::DialogueSandbox> opened);
    int valueOf(const RecordKey& key) const;
    const sim::Offer* offer() const;
    Said present() const;
    /// Runs `step`, and notes the line that it leads to and what it has changed.
    void note(const std::function<void()>& step);

    std::optional<sim::DialogueSandbox> sandbox_;
    std::string dialogue_;
    /// The items that it was started with.
    std::vector<RecordKey> given_;
    std::vector<Said> transcript_;
};

} // namespace playbench::editor::dialogue
