#pragma once

#include "editor/project/record.h"

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

namespace playbench::editor {

/// The records from `start` round to just before itself, by the shortest way. It is empty if there
/// is none, or if another of them comes first by key, and so is the one to report it.
template <class NextOf>
std::vector<RecordKey> cycleToReport(const RecordKey& start, NextOf nextOf) {
    std::map<RecordKey, RecordKey> reachedFrom;
    for (std::deque pending = {start}; !pending.empty() && !reachedFrom.contains(start);
         pending.pop_front()) {
        for (const RecordKey& next : nextOf(pending.front())) {
            if (next >= start && reachedFrom.emplace(next, pending.front()).second) {
                pending.push_back(next);
            }
        }
    }
    std::vector<RecordKey> cycle;
    for (RecordKey at = start; reachedFrom.contains(start) && (cycle.empty() || at != start);) {
        at = reachedFrom.at(at);
        cycle.push_back(at);
    }
    std::ranges::reverse(cycle);
    return cycle;
}

} // namespace playbench::editor
