#include "editor/merge/entry_follower.h"

#include "editor/project/compare/alignment.h"
#include "editor/project/resolve.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// For each entry of the earlier list, its position in the later one.
Origins destinationsOf(const Alignment& alignment) {
    Origins positions(alignment.certainties.size());
    for (std::size_t position = 0; position < alignment.origins.size(); ++position) {
        if (const auto old = alignment.origins[position]) {
            positions[*old] = position;
        }
    }
    return positions;
}

/// With the lists that it inherits, and before `multiply` has changed what is in them.
JsonPtr withInheritedFields(const Project& project, const RecordPtr& record) {
    if (!record || !record->isEditable() || !record->value->contains("extends")) {
        return record ? record->value : nullptr;
    }
    auto value = std::make_shared<Json>(inheritedBy(project, record));
    value->update(*record->value);
    return value;
}

} // namespace

std::optional<Steps> EntryFollower::follow(const EntryUse& use) {
    const bool takesIds = use.kind != EntryUse::Kind::Factor;
    Values at = recordsOf(use.target);
    Steps steps = use.steps;
    for (std::string& step : steps) {
        if (at.side == nullptr || at.merged == nullptr) {
            break;
        }
        if (!at.side->is_array() || !at.merged->is_array()) {
            at = {at.base != nullptr ? findChild(*at.base, step) : nullptr,
                  findChild(*at.side, step), findChild(*at.merged, step)};
            continue;
        }
        const ListMoves& list = movesOf(at);
        const bool isById = list.positionsById.contains(step);
        const auto own = isById ? list.positionsById.at(step) : stepIndex(step);
        if (!own || *own >= at.side->size() ||
            (takesIds && !isById && (*at.side)[*own].contains("id"))) {
            // It named nothing on its own side either.
            break;
        }
        const Move& move = list.moves[*own];
        if (!move.isCertain || !move.mergedPosition) {
            // A translation under an id that is gone is never shown for another text.
            const bool isHarmless =
                move.isCertain && isById && use.kind == EntryUse::Kind::Translation;
            return isHarmless ? std::optional(use.steps) : std::nullopt;
        }
        at = {move.basePosition ? &(*at.base)[*move.basePosition] : nullptr, &(*at.side)[*own],
              &(*at.merged)[*move.mergedPosition]};
        const std::string id = takesIds ? textOf(*at.merged, "id") : "";
        step = id.empty() ? std::to_string(*move.mergedPosition) : id;
    }
    return steps;
}

EntryFollower::Values EntryFollower::recordsOf(const RecordKey& key) {
    const auto [known, isNew] = records_.try_emplace(key);
    const RecordPtr own = isNew ? side_.find(key) : nullptr;
    if (const RecordPtr merged = own ? merged_.find(key) : nullptr;
        merged && own->value && (!holdTheSame(own, merged) || own->value->contains("extends"))) {

        known->second = {withInheritedFields(base_, base_.find(key)),
                         withInheritedFields(side_, own), withInheritedFields(merged_, merged)};
    }
    return {known->second[0].get(), known->second[1].get(), known->second[2].get()};
}

const EntryFollower::ListMoves& EntryFollower::movesOf(const Values& lists) {
    const auto [known, isNew] = lists_.try_emplace(lists.side);
    ListMoves& list = known->second;
    if (!isNew) {
        return list;
    }
    const Json none = Json::array();
    const Json& base = lists.base != nullptr && lists.base->is_array() ? *lists.base : none;
    const Alignment direct = matchEntries(*lists.side, *lists.merged);
    const Alignment toSide = matchEntries(base, *lists.side);
    const Alignment toMerged = matchEntries(base, *lists.merged);
    const Origins fromSide = destinationsOf(direct);
    const Origins fromBase = destinationsOf(toMerged);
    for (std::size_t own = 0; own < lists.side->size(); ++own) {
        Move move = {toSide.origins[own], fromSide[own],
                     direct.certainties[own] == Certainty::Sure};
        // Where both sides gave an entry an id, only the base shows whether it is the same one.
        if (const auto old = move.basePosition;
            old && !base[*old].contains("id") && (*lists.side)[own].contains("id")) {
            const bool isSure = toSide.certainties[*old] == Certainty::Sure;
            move.isCertain = isSure ? toMerged.certainties[*old] == Certainty::Sure
                                    : move.mergedPosition.has_value();
            move.mergedPosition = move.mergedPosition ? move.mergedPosition : fromBase[*old];
        }
        list.moves.push_back(move);
        list.positionsById.emplace(textOf((*lists.side)[own], "id"), own);
    }
    return list;
}

} // namespace playbench::editor
