#include "editor/ui/base/document/selection_edits.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor::ui {
namespace {

/// A list entry is the same field only where the list is that long.
bool hasEntriesFor(const Document& document, const Location& field) {
    for (std::string pointer = field.pointer; !pointer.empty(); pointer = parentPointer(pointer)) {
        const schema::Node* around = document.nodeAt({field.key, parentPointer(pointer)});
        if (around != nullptr && around->types == schema::types::array) {
            return document.resolved({field.key, pointer}) != nullptr;
        }
    }
    return true;
}

} // namespace

std::vector<Location> fieldsLike(const Document& document, const Location& field) {
    const std::vector<Location>& rows = document.selectedRows();
    const auto own = std::ranges::find_if(rows, [&](const Location& row) {
        return row.key == field.key && pointerIsWithin(field.pointer, row.pointer);
    });
    std::vector<Location> fields = {field};
    for (const Location& row : own != rows.end() ? std::span(rows) : std::span<const Location>()) {
        const Location like = {row.key, row.pointer + field.pointer.substr(own->pointer.size())};
        const bool isKind = lastStep(field.pointer) == "kind" &&
                            document.nodeAt({like.key, parentPointer(like.pointer)}) != nullptr;
        // No two entries may share an id.
        const bool isOwnId = !row.pointer.empty() && like.pointer == row.pointer + "/id";
        if (like != field && !isOwnId && (isKind || document.nodeAt(like) != nullptr) &&
            hasEntriesFor(document, like)) {
            fields.push_back(like);
        }
    }
    return fields;
}

bool isMixed(const Document& document, const Location& field) {
    const Json* own = document.shown(field);
    return std::ranges::any_of(fieldsLike(document, field), [&](const Location& like) {
        const Json* other = document.shown(like);
        return own == nullptr || other == nullptr ? own != other : *own != *other;
    });
}

Edit setInSelection(const Document& document, const Location& field,
                    const std::optional<Json>& value) {
    return setOrRemove(document.project(), fieldsLike(document, field), value);
}

Edit editInSelection(const Document& document, const Location& field,
                     const std::function<Edit(const Project&, const Location&)>& edit) {
    Edit all = edit(document.project(), field);
    const std::vector<Location> fields = fieldsLike(document, field);
    for (std::size_t index = 1; all && index < fields.size(); ++index) {
        // Rows of one record build on each other. Other records do not, which saves copying the
        // table.
        const bool sharesRecord = fields[index].key == field.key;
        if (const Edit next =
                edit(sharesRecord ? document.project().with(all->patches) : document.project(),
                     fields[index])) {
            all->append(next->patches);
        }
    }
    return all;
}

} // namespace playbench::editor::ui
