#include "editor/merge/record/dialogue_lines.h"

#include "editor/merge/record/new_ids.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace playbench::editor {
namespace {

/// Whether a conversation can go from this line to the one below it.
bool runsOn(const Json& line) {
    if (!textOf(line, "condition").empty()) {
        return true;
    }
    const Json* choices = findChild(line, "choices");
    return !line.contains("next") &&
           (choices == nullptr || choices->empty() ||
            std::ranges::any_of(*choices, [](const Json& one) { return !one.contains("next"); }));
}

class JumpMerger {
public:
    JumpMerger(const Versions& lines, Pairing& pairing)
        : pairing_(pairing), lines_{*lines.base, *lines.ours, *lines.theirs} {}

    Result<std::array<Json, 3>> run() {
        for (std::size_t version = 0; version < lines_.size(); ++version) {
            findJumps(version);
        }
        // For now a jump names the entry, so that a line which was only renumbered is unchanged.
        for (const Jump& jump : jumps_) {
            *jump.next = jump.target;
        }
        for (const auto step : {&JumpMerger::markWanted, &JumpMerger::placeLines,
                                &JumpMerger::writeJumps, &JumpMerger::keepFlow}) {
            if (const Status done = (this->*step)(); !done) {
                return done.error();
            }
        }
        return std::move(lines_);
    }

private:
    /// From one entry of the pairing to another.
    struct Jump {
        Json* next = nullptr;
        std::size_t version = 0;
        std::size_t source = 0;
        std::size_t target = 0;
    };

    Versions versions() const { return {&lines_[inBase], &lines_[inOurs], &lines_[inTheirs]}; }
    Versions valuesOf(std::size_t entry) const {
        return pairing_.entries[entry].valuesIn(versions());
    }

    void findJumps(std::size_t version) {
        const std::vector<std::size_t>& entries = pairing_.byPosition[version];
        std::map<Json, std::size_t> targets;
        for (std::size_t position = 0; position < entries.size(); ++position) {
            targets.emplace(position, entries[position]);
            if (const std::string id = textOf(lines_[version][position], "id"); !id.empty()) {
                targets.emplace(id, entries[position]);
            }
        }
        for (std::size_t position = 0; position < entries.size(); ++position) {
            const auto add = [&](Json& row) {
                const auto target =
                    row.contains("next") ? targets.find(row["next"]) : targets.end();
                if (target != targets.end()) {
                    jumps_.push_back({&row["next"], version, entries[position], target->second});
                }
                if (target != targets.end() && target->first.is_string()) {
                    namedById_.insert(target->second);
                }
            };
            Json& line = lines_[version][position];
            add(line);
            if (line.contains("choices") && line["choices"].is_array()) {
                std::ranges::for_each(line["choices"], add);
            }
        }
    }

    Status markWanted() {
        std::map<std::pair<std::size_t, std::size_t>, std::array<int, 3>> counts;
        for (const Jump& jump : jumps_) {
            ++counts[{jump.source, jump.target}][jump.version];
        }
        for (const auto& [way, count] : counts) {
            PairedEntry& target = pairing_.entries[way.second];
            for (const std::size_t side : bothSides) {
                if (count[side] <= std::max(count[inBase], count[otherSide(side)])) {
                    continue;
                }
                target.isWanted[side] = true;
                if (target.certainty[otherSide(side)] != Certainty::Sure) {
                    return Error{"One side jumps to a line without an id, and it is not certain "
                                 "which line that is on the other side."};
                }
            }
        }
        return Done{};
    }

    Status placeLines() {
        for (const std::size_t index : pairing_.order) {
            const PairedEntry& entry = pairing_.entries[index];
            if (!entry.isRemoved(versions())) {
                positions_[index] = merged_.size();
                merged_.push_back(index);
                const bool isDisputed =
                    entry.at[inBase] && !(entry.at[inOurs] && entry.at[inTheirs]);
                firstDisputed_ =
                    std::min(firstDisputed_, isDisputed ? positions_[index] : SIZE_MAX);
            }
        }
        return Done{};
    }

    /// What a jump to a merged line says.
    Result<Json> nameOf(std::size_t entry) const {
        const Versions line = valuesOf(entry);
        const Versions id = line.child("id");
        const Json* kept = id.ours;
        if (line.ours == nullptr || (line.theirs != nullptr && areEqual(id.base, id.ours))) {
            kept = id.theirs;
        } else if (line.theirs != nullptr && !areEqual(id.base, id.theirs) &&
                   !areEqual(id.ours, id.theirs)) {
            kept = eitherNewId(id, "/lines/0/id");
        }
        // A position holds only if it is certain which lines come before it.
        const bool hasPosition = positions_.at(entry) < firstDisputed_;
        if (kept != nullptr && (namedById_.contains(entry) || !hasPosition)) {
            return *kept;
        }
        if (!hasPosition) {
            return Error{"One side removed a line that the other side needs, and jumps go by the "
                         "position of lines."};
        }
        return Json(positions_.at(entry));
    }

    Status writeJumps() {
        for (const Jump& jump : jumps_) {
            if (!positions_.contains(jump.target)) {
                // The side that removed the line has changed or removed this jump as well.
                const std::string id = textOf(*valuesOf(jump.target).base, "id");
                *jump.next = id.empty() ? "removed_line_" + std::to_string(jump.target) : id;
            } else if (const auto name = nameOf(jump.target)) {
                *jump.next = *name;
            } else {
                return name.error();
            }
        }
        return Done{};
    }

    bool runsOnWhenMerged(std::size_t entry) const {
        const auto& [base, ours, theirs] = valuesOf(entry);
        if (ours == nullptr || theirs == nullptr) {
            return runsOn(ours != nullptr ? *ours : *theirs);
        }
        return base != nullptr && runsOn(*base) ? runsOn(*ours) && runsOn(*theirs)
                                                : runsOn(*ours) || runsOn(*theirs);
    }

    /// The side that added the line, if only one did.
    std::optional<std::size_t> authorOf(std::size_t entry) const {
        const auto& at = pairing_.entries[entry].at;
        if (at[inBase] || (at[inOurs] && at[inTheirs])) {
            return std::nullopt;
        }
        return at[inOurs] ? inOurs : inTheirs;
    }

    /// A new line that follows from the line above must still do so, and one that is only jumped
    /// to must not start to.
    Status keepFlow() {
        for (std::size_t position = 1; position < merged_.size(); ++position) {
            const auto author = authorOf(merged_[position]);
            if (!author) {
                continue;
            }
            const std::size_t own = *pairing_.entries[merged_[position]].at[*author];
            const bool followed = own == 0 || runsOn(lines_[*author][own - 1]);
            if (followed != runsOnWhenMerged(merged_[position - 1]) &&
                (followed || !jumpOver(merged_[position - 1], otherSide(*author)))) {
                return Error{"One side added a line at a place where the other side changed the "
                             "course of the conversation."};
            }
        }
        return Done{};
    }

    /// Lets a new line of this side jump to where it ran on to. False if that cannot be said.
    bool jumpOver(std::size_t entry, std::size_t side) {
        if (authorOf(entry) != side) {
            return false;
        }
        const std::size_t own = *pairing_.entries[entry].at[side];
        const std::vector<std::size_t>& entries = pairing_.byPosition[side];
        Result<Json> next = Json("end");
        if (own + 1 < entries.size()) {
            namedById_.insert(entries[own + 1]);
            next = positions_.contains(entries[own + 1]) ? nameOf(entries[own + 1]) : Error{};
        }
        if (next) {
            lines_[side][own].emplace("next", *next);
        }
        return !runsOn(lines_[side][own]);
    }

    Pairing& pairing_;
    std::array<Json, 3> lines_;
    std::vector<Jump> jumps_;
    std::set<std::size_t> namedById_;
    /// The entries of the merged lines, and the way back.
    std::vector<std::size_t> merged_;
    std::map<std::size_t, std::size_t> positions_;
    /// The position of the first line that one side removed and the other needs.
    std::size_t firstDisputed_ = SIZE_MAX;
};

} // namespace

Result<std::array<Json, 3>> withMergedJumps(const Versions& lines, Pairing& pairing) {
    return JumpMerger(lines, pairing).run();
}

} // namespace playbench::editor
