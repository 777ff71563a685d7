#include "editor/merge/record/level_frame.h"
#include "editor/merge/record/merger.h"
#include "runtime/base/wording.h"
#include "runtime/content/tiles.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// A row with both sides' cells. Where they painted the same cell, each version has its own.
struct MergedRow {
    Json ours;
    Json theirs;
    std::vector<std::string> disputedColumns = {};
};

MergedRow mergeCells(const Versions& row, content::Notation notation) {
    std::array<content::TileRow, 3> cells;
    std::size_t width = 0;
    for (std::size_t version = 0; version < cells.size(); ++version) {
        const Json& text = *row.all()[version];
        auto parsed = text.is_string()
                          ? content::parseRow(text.get_ref<const std::string&>(), notation)
                          : Error{};
        if (!parsed) {
            return {*row.ours, *row.theirs};
        }
        cells[version] = std::move(*parsed);
        width = std::max(width, cells[version].size());
    }
    for (content::TileRow& one : cells) {
        one.resize(width);
    }
    auto& [base, ours, theirs] = cells;
    std::vector<std::string> disputed;
    for (std::size_t x = 0; x < width; ++x) {
        if (ours[x] == base[x]) {
            ours[x] = theirs[x];
        } else if (theirs[x] == base[x]) {
            theirs[x] = ours[x];
        } else if (ours[x] != theirs[x]) {
            disputed.push_back(std::to_string(x));
        }
    }
    return {content::rowText(ours, static_cast<int>(width), notation),
            content::rowText(theirs, static_cast<int>(width), notation), disputed};
}

std::string describeDispute(const std::vector<std::string>& columns) {
    constexpr std::size_t mostNamed = 5;
    if (columns.empty()) {
        return "";
    }
    return "Both sides painted " +
           (columns.size() > mostNamed ? countOf(columns.size(), "cell") + " from x = " + columns[0]
                                       : "at x = " + listOf(columns, "and")) +
           ". The other cells of the row are merged.";
}

} // namespace

Json Merger::mergeRows(const Versions& rows, const Place& place, bool areWalls) {
    const Json empty = "";
    Json merged = Json::array();
    for (std::size_t y = 0; y < std::max(rows.ours->size(), rows.theirs->size()); ++y) {
        const auto rowOf = [&](const Json* list) {
            return y < list->size() ? &(*list)[y] : &empty;
        };
        const Versions row = {rowOf(rows.base), rowOf(rows.ours), rowOf(rows.theirs)};
        if (*row.base == *row.ours || *row.base == *row.theirs) {
            merged.push_back(*row.base == *row.ours ? *row.theirs : *row.ours);
            continue;
        }
        const MergedRow both =
            mergeCells(row, areWalls ? content::Notation::Walls : content::Notation::Tiles);
        merged.push_back(both.ours == both.theirs ? both.ours
                                                  : *settle({row.base, &both.ours, &both.theirs},
                                                            {childPointer(place.pointer, y)},
                                                            describeDispute(both.disputedColumns)));
    }
    // Rows that one side cut off stay off.
    const std::size_t fewest = std::min(rows.ours->size(), rows.theirs->size());
    while (merged.size() > fewest && fewest < rows.base->size() && merged.back() == empty &&
           undecided_.empty()) {
        merged.erase(merged.size() - 1);
    }
    return merged;
}

std::optional<Json> Merger::mergeLevel(const Versions& level, const Place& place) {
    if (areEqual(level.base, level.ours) || areEqual(level.base, level.theirs) ||
        areEqual(level.ours, level.theirs)) {
        return merge(level, place);
    }
    const auto tilesets = withoutConflict([&](Merger& trial) {
        const schema::Node* node = place.node != nullptr
                                       ? schema::findProperty(place.node->properties, "tilesets")
                                       : nullptr;
        return std::optional<Json>(
            trial.merge(level.child("tilesets"), {"/tilesets", node, place.mayInherit})
                .value_or(Json::array()));
    });
    const auto framed = tilesets ? inOneFrame(level, *tilesets, place.mayInherit)
                                 : Error{"Both sides changed the level's tilesets."};
    if (framed) {
        return merge({&(*framed)[inBase], &(*framed)[inOurs], &(*framed)[inTheirs]}, place);
    }
    // The size, the tilesets and the layers of one side belong together. The rest can be merged.
    std::array<Json, 3> rest = {*level.base, *level.ours, *level.theirs};
    std::array<Json, 3> choices = {Json(), Json::object(), Json::object()};
    for (std::size_t version = 0; version < rest.size(); ++version) {
        for (const std::string_view field : frameFields) {
            if (rest[version].contains(field)) {
                choices[version][field] = std::move(rest[version][field]);
                rest[version].erase(field);
            }
        }
    }
    const auto others = withoutConflict([&](Merger& trial) {
        return trial.merge({&rest[inBase], &rest[inOurs], &rest[inTheirs]}, place);
    });
    for (const std::size_t side : bothSides) {
        choices[side].update(others.value_or(rest[side]));
    }
    return settle({level.base, &choices[inOurs], &choices[inTheirs]}, place,
                  framed.error().message);
}

} // namespace playbench::editor
