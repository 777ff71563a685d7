#pragma once

#include "editor/story/model/scripts.h"

#include <map>
#include <set>

namespace playbench::editor::story {

/// The scripts of all records, and which records bring which others into play.
struct Survey {
    explicit Survey(const content::Content& content);

    std::span<const Script> scriptsOf(const RecordKey& owner) const;

    /// Every record that can turn up in a mode, and some that only might. Without `passesEnemies`,
    /// it leaves out what only enemies have or drop.
    std::set<RecordKey> recordsInPlay(content::Ref<content::ModeDef> mode,
                                      bool passesEnemies = true) const;

    const content::Content& all;

private:
    std::map<RecordKey, std::vector<Script>> scripts_;
    std::map<RecordKey, std::set<RecordKey>> brings_;
};

/// The items that a shop can stock.
std::vector<content::Ref<content::ItemDef>> stockOf(const content::Content& all,
                                                    content::Ref<content::ShopDef> shop);

} // namespace playbench::editor::story
