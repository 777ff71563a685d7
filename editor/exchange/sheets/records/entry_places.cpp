#include "editor/exchange/sheets/records/entry_places.h"

#include "editor/exchange/sheets/records/cell_reader.h"
#include "editor/exchange/sheets/records/renumbering.h"
#include "editor/exchange/sheets/row_ids.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

class EntryPlacer {
public:
    EntryPlacer(const Matching& matching, const Sheet& sheet, Json& entries,
                std::vector<Diagnostic>& diagnostics)
        : matching_(matching), sheet_(sheet), entries_(entries), diagnostics_(diagnostics),
          numbers_(matching.columnOf(SheetLayout::Target::Role::Position)),
          ids_(matching.columnOf(SheetLayout::Target::Role::Field, "/id")) {
        for (std::size_t index = 0; index < entries.size(); ++index) {
            indexOfId_.emplace(textOf(entries[index], "id"), index);
        }
        indexOfId_.erase("");
    }

    std::vector<EntryPlace> place(const std::vector<std::size_t>& rows) {
        std::vector<EntryPlace> others;
        for (const std::size_t row : rows) {
            (isEntry(sheet_.rows[row]) ? places_ : others).push_back({row});
        }
        std::erase_if(places_, [&](EntryPlace& place) { return !placeByNumber(place); });
        placeById();
        if (numbers_) {
            placeUnnumbered();
        } else {
            placeInOrder();
        }
        std::erase_if(places_, [](const EntryPlace& place) { return !place.index; });
        std::ranges::stable_sort(places_, {}, &EntryPlace::index);
        refuseGapsAndRepeats();
        moveRenumbered();
        markRenumbered();
        places_.insert(places_.end(), others.begin(), others.end());
        return std::move(places_);
    }

private:
    bool isEntry(const Sheet::Row& row) const {
        using enum SheetLayout::Target::Role;
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const auto role = matching_.targets[column].role;
            if ((role == Field || role == Position) && !row.cells[column].is_null()) {
                return true;
            }
        }
        return false;
    }

    std::string idOf(const EntryPlace& place) const {
        return ids_ ? idFromText(textOfCell(sheet_.rows[place.row].cells[*ids_])) : "";
    }

    std::string numberTextOf(const EntryPlace& place) const {
        return numbers_ ? textOfCell(sheet_.rows[place.row].cells[*numbers_]) : "";
    }

    void fail(const EntryPlace& place, const std::string& message) {
        diagnostics_.push_back(sheet_.about(sheet_.rows[place.row].number,
                                            numbers_.value_or(ids_.value_or(0)), Severity::Error,
                                            "invalid-cell", message));
    }

    void failForGap(const EntryPlace& place, std::size_t size) {
        fail(place, inQuotes(numberTextOf(place)) + " must be a whole number from 1 to " +
                        std::to_string(size + 1) + ", so that there is no gap.");
    }

    /// False if it has a number that is wrong.
    bool placeByNumber(EntryPlace& place) {
        const std::string text = numberTextOf(place);
        // As in "Wave 3".
        const std::string word =
            matching_.layout.headerOf({SheetLayout::Target::Role::Position}) + " ";
        const std::size_t start = lowerCase(text).starts_with(word) ? word.size() : 0;
        const double number = readNumber(text.substr(start), matching_.style).value.value_or(0);
        if (number >= 1 && number <= static_cast<double>(mostSheetCells) &&
            number == std::floor(number)) {
            place.index = static_cast<std::size_t>(number) - 1;
            taken_.insert(*place.index);
        } else if (!text.empty()) {
            failForGap(place, std::max(entries_.size(), taken_.size()));
        }
        return place.index || text.empty();
    }

    void placeById() {
        for (EntryPlace& place : places_) {
            if (const auto known = indexOfId_.find(idOf(place));
                !place.index && known != indexOfId_.end()) {
                place.index = known->second;
                taken_.insert(known->second);
            }
        }
    }

    std::size_t firstAfterAll() const {
        return std::max(entries_.size(), taken_.empty() ? 0 : *taken_.rbegin() + 1);
    }

    /// A new id does not replace an entry that has another.
    void placeInOrder() {
        std::size_t next = 0;
        for (EntryPlace& place : places_) {
            if (!place.index) {
                const bool isAnothers =
                    taken_.contains(next) || (next < entries_.size() && !idOf(place).empty() &&
                                              !textOf(entries_[next], "id").empty());
                place.index = isAnothers ? firstAfterAll() : next;
                taken_.insert(*place.index);
            }
            next = *place.index + 1;
        }
    }

    /// Such a row follows the one above it. A new id has its own way to be found again.
    void placeUnnumbered() {
        const bool hasNumbers = !taken_.empty();
        std::size_t next = 0;
        for (EntryPlace& place : places_) {
            if (!place.index && !idOf(place).empty()) {
                place.index = firstAfterAll();
            } else if (!place.index && taken_.contains(next)) {
                fail(place, "The row has no number, and " + std::to_string(next + 1) +
                                " is that of another row. Give it its own.");
                continue;
            } else if (!place.index) {
                place.index = next;
                // Between two numbered rows, or in a sheet without any, nothing else can be meant.
                place.isGuessed =
                    hasNumbers && next < entries_.size() && !taken_.contains(next + 1);
            }
            taken_.insert(*place.index);
            next = *place.index + 1;
        }
    }

    void refuseGapsAndRepeats() {
        std::size_t size = entries_.size();
        std::vector<EntryPlace> kept;
        for (const EntryPlace& place : places_) {
            if (*place.index > size) {
                failForGap(place, size);
            } else if (!kept.empty() && kept.back().index == place.index) {
                fail(place, withCapital(sheet_.nameOfRow(sheet_.rows[kept.back().row].number)) +
                                " is number " + std::to_string(*place.index + 1) + " already.");
            } else {
                size = std::max(size, *place.index + 1);
                kept.push_back(place);
            }
        }
        places_ = std::move(kept);
    }

    void moveRenumbered() {
        std::map<std::size_t, std::size_t> sourceOf;
        std::set<std::size_t> vacated;
        for (const EntryPlace& place : places_) {
            const std::string id = idOf(place);
            const auto known = indexOfId_.find(id);
            if (known == indexOfId_.end() ||
                (*place.index < entries_.size() && textOf(entries_[*place.index], "id") == id)) {
                continue;
            }
            if (!taken_.contains(known->second)) {
                fail(place, inQuotes(id) + " is number " + std::to_string(known->second + 1) +
                                " now, and no row takes that place. An import removes nothing, so "
                                "it would be there twice.");
                return;
            }
            sourceOf[*place.index] = known->second;
            vacated.insert(known->second);
        }
        const Json former = sourceOf.empty() ? Json() : entries_;
        for (const std::size_t index : vacated) {
            entries_[index] = Json::object();
        }
        for (const auto& [index, source] : sourceOf) {
            while (entries_.size() <= index) {
                entries_.push_back(Json::object());
            }
            entries_[index] = former[source];
        }
    }

    void markRenumbered() {
        const bool isWholeList = !places_.empty() && places_.back().index == places_.size() - 1;
        if (entries_.empty() || !isWholeList || sheet_.isJson()) {
            return;
        }
        std::vector<std::size_t> rows(places_.size());
        std::ranges::transform(places_, rows.begin(), &EntryPlace::row);
        const std::set<std::size_t> moved = renumberedPlaces(matching_, sheet_, rows, entries_);
        if (moved.empty()) {
            return;
        }
        for (EntryPlace& place : places_) {
            place.isRenumbered = place.index >= *moved.begin() && place.index <= *moved.rbegin();
        }
        if (places_.size() < entries_.size()) {
            diagnostics_.push_back(sheet_.about(
                sheet_.rows[rows.back()].number, numbers_.value_or(0), Severity::Warning,
                "not-in-file",
                "The sheet ends here, and the project has " + std::to_string(entries_.size()) +
                    ". An import deletes none, so the rest stay."));
        }
    }

    const Matching& matching_;
    const Sheet& sheet_;
    Json& entries_;
    std::vector<Diagnostic>& diagnostics_;
    std::optional<std::size_t> numbers_;
    std::optional<std::size_t> ids_;
    std::map<std::string, std::size_t> indexOfId_;
    std::vector<EntryPlace> places_;
    std::set<std::size_t> taken_;
};

} // namespace

std::vector<EntryPlace> placeEntries(const Matching& matching, const Sheet& sheet,
                                     const std::vector<std::size_t>& rows, Json& entries,
                                     std::vector<Diagnostic>& diagnostics) {
    return EntryPlacer(matching, sheet, entries, diagnostics).place(rows);
}

} // namespace playbench::editor
