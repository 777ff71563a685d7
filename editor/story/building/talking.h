#pragma once

#include "editor/story/building/builder.h"

namespace playbench::editor::story {

/// Makes the moves of conversations and trade.
class Talks {
public:
    explicit Talks(Builder& builder) : builder_(builder) {}

    /// An NPC who can be talked to where `guard` holds.
    void addNpc(content::Ref<content::NpcDef> npc, const Test& guard);
    /// The dialogues that none of those NPCs speaks.
    void addUnplayedDialogues();

private:
    /// Any number of deals in items that the story depends on. `done` if there are none.
    int addTrade(content::Ref<content::NpcDef> npc);

    Builder& builder_;
    /// By dialogue, and whether its NPC gives a quest: the first steps of its moves, which NPCs
    /// that do not trade share.
    std::map<std::pair<int, bool>, std::vector<int>> entries_;
    std::set<int> played_;
};

} // namespace playbench::editor::story
