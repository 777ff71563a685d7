#pragma once

#include "runtime/base/result.h"
#include "runtime/sim/api/kinds.h"
#include "runtime/sim/api/offer.h"
#include "runtime/sim/api/setup.h"

#include <memory>

namespace playbench::sim {

/// Plays dialogues by the rules of play, for one player in a run where nothing else happens. No
/// tick is played, and the scripts that the start of a run sets off do not run.
class DialogueSandbox {
public:
    /// The set-up must name a character.
    static Result<DialogueSandbox> open(const content::ContentPtr& content, RunSetup setup);
    /// A copy for edited content, with the same quests, items, flags and gold. An open dialogue
    /// goes on as `dialogue`, at the same line.
    Result<DialogueSandbox> reopen(const content::ContentPtr& edited,
                                   Ref<content::DialogueDef> dialogue) const;

    DialogueSandbox(DialogueSandbox&& other) noexcept;
    DialogueSandbox& operator=(DialogueSandbox&& other) noexcept;
    ~DialogueSandbox();

    const content::ContentPtr& content() const;

    /// Closes what is open, and begins at the first line from `line` on that can be shown.
    void start(Ref<content::DialogueDef> dialogue, int line = 0);
    /// The line that is shown, with its answers. Null if no dialogue is open.
    const Offer* offer() const;
    /// By its position among the options of `offer`, which must be open.
    void answer(int option);

    QuestStage questStage(Ref<content::QuestDef> quest) const;
    int itemCount(Ref<content::ItemDef> item) const;
    bool hasFlag(const std::string& name) const;
    int gold() const;

    /// Each of these brings the open line's answers up to date. An item's triggers do not run.
    void setQuestStage(Ref<content::QuestDef> quest, QuestStage stage);
    void setItemCount(Ref<content::ItemDef> item, int count);
    void setFlag(const std::string& name, bool isSet);
    void setGold(int amount);

private:
    struct Run;

    explicit DialogueSandbox(std::unique_ptr<Run> run);

    std::unique_ptr<Run> run_;
};

} // namespace playbench::sim
