#pragma once

#include "editor/story/building/survey.h"

namespace playbench::editor::story {

/// What takes part in one mode, and which of its items and synergies matter to the story.
struct Cast {
    Cast(const Survey& survey, content::Ref<content::ModeDef> mode);

    template <class Def>
    std::vector<content::Ref<Def>> those() const {
        const std::string type(content::typeName(Def::typeIndex));
        std::vector<content::Ref<Def>> found;
        for (auto key = records.lower_bound({type, ""}); key != records.end() && key->type == type;
             ++key) {
            found.push_back(all.find<Def>(key->id));
        }
        return found;
    }

    /// The records that have a tag.
    std::span<const RecordKey> bearersOf(const std::string& tag) const;

    const content::Content& all;
    std::set<RecordKey> records;
    /// In the order of their records.
    std::vector<const Script*> scripts;
    /// The slots of the items whose number is followed.
    std::set<int> storyItems;
    /// Of the items that can leave the bag again.
    std::set<int> losableItems;
    /// Those whose triggers change the story.
    std::vector<content::Ref<content::SynergyDef>> synergies;
    /// Of the items that count towards those.
    std::set<int> synergyItems;
    /// The wares that may bring in more than they cost, and whether just selling them back does.
    std::map<RecordKey, bool> bargains;
    bool hasBuyer = false;

private:
    template <class Def>
    void noteTags();
    void noteScript(const Script& script, bool chargesGold);
    void noteTrade(const Survey& survey);
    void noteSynergies(const Survey& survey);

    std::map<std::string, std::vector<RecordKey>> bearers_;
};

} // namespace playbench::editor::story
