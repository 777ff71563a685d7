#include "editor/exchange/links/numbered_rows.h"

#include "editor/project/compare/alignment.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

const Json* rowsIn(const Project& project, const RecordKey& key) {
    const RecordPtr record = project.find(key);
    const Json* rows = record && record->isEditable()
                           ? findChild(*record->value, project.schemaOf(key.type).rows)
                           : nullptr;
    return rows != nullptr && rows->is_array() ? rows : nullptr;
}

bool keepsItsOrder(const Json& before, const Json& after) {
    const Origins origins = alignEntries(before, after);
    for (std::size_t index = 0; index < origins.size(); ++index) {
        if (origins[index] != index) {
            return false;
        }
    }
    return before.size() == after.size();
}

Patch withRows(const Project& project, const RecordKey& key, Json rows) {
    const schema::Node& root = project.schemaOf(key.type);
    Json value = *project.find(key)->value;
    value[root.rows] = std::move(rows);
    return {key, project.find(key), makeRecord(key, root, std::move(value))};
}

/// `place` is the wave's position in the project.
Json mergedRow(const RecordKey& key, const schema::Node& root, std::size_t place, const Json& base,
               const Json& ours, const Json& theirs, const Chooser& choose) {
    const schema::Node* list = schema::findProperty(root.properties, root.rows);
    const std::string row = childPointer(childPointer("", root.rows), place);
    const auto chooseInRow = [&](Conflict conflict) {
        conflict.place = {key, row + conflict.place.pointer};
        return choose(conflict);
    };
    return mergeValues(&base, &ours, &theirs, chooseInRow,
                       {key.type, list != nullptr ? list->items : nullptr})
        .value_or(Json::object());
}

void mergeRowsOf(const RecordKey& key, const schema::Node& root, Json& base, const Json& ours,
                 Json& theirs, const Chooser& choose) {
    const Alignment alignment = matchEntries(base, ours);
    for (std::size_t place = 0; place < ours.size(); ++place) {
        const auto origin = alignment.origins[place];
        if (!origin || alignment.certainties[*origin] != Certainty::Sure ||
            base[*origin] == ours[place] || base[*origin] == theirs[*origin]) {
            continue;
        }
        theirs[*origin] =
            mergedRow(key, root, place, base[*origin], ours[place], theirs[*origin], choose);
        base[*origin] = ours[place];
    }
}

/// For each new entry of a list, how many of the former entries lie before it. Empty if they moved.
std::map<std::size_t, std::size_t> insertedRows(const Json& before, const Json& after) {
    const Origins origins = alignEntries(before, after);
    std::map<std::size_t, std::size_t> inserted;
    std::size_t passed = 0;
    for (std::size_t place = 0; place < origins.size(); ++place) {
        const auto origin = origins[place];
        if (origin && *origin < passed) {
            return {};
        }
        if (origin) {
            passed = *origin + 1;
        } else {
            inserted[place] = passed;
        }
    }
    return inserted;
}

/// A wave that both sides added under the same number is one wave, unless its ids differ.
void mergeAddedRows(const RecordKey& key, const schema::Node& root, Json& base, const Json& ours,
                    Json& theirs, const Chooser& choose) {
    const auto inProject = insertedRows(base, ours);
    const auto inFile = insertedRows(base, theirs);
    std::size_t added = 0;
    for (const auto& [place, passed] : inProject) {
        const std::string ownId = entryKey(ours[place], "id");
        if (!inFile.contains(place) || inFile.at(place) != passed) {
            continue;
        }
        if (const std::string id = entryKey(theirs[place], "id");
            !id.empty() && !ownId.empty() && id != ownId) {
            continue;
        }
        theirs[place] =
            mergedRow(key, root, place, Json::object(), ours[place], theirs[place], choose);
        base.insert(base.begin() + static_cast<std::ptrdiff_t>(passed + added++), ours[place]);
    }
}

} // namespace

void mergeNumberedRows(const std::vector<RecordKey>& keys, Project& base, const Project& ours,
                       Project& theirs, const Chooser& choose) {
    std::vector<Patch> inBase;
    std::vector<Patch> inFile;
    for (const RecordKey& key : keys) {
        const Json* old = rowsIn(base, key);
        const Json* own = rowsIn(ours, key);
        const Json* other = rowsIn(theirs, key);
        if (old == nullptr || own == nullptr || other == nullptr || *old == *own ||
            *old == *other) {
            continue;
        }
        Json before = *old;
        Json after = *other;
        mergeAddedRows(key, ours.schemaOf(key.type), before, *own, after, choose);
        if (keepsItsOrder(before, after)) {
            mergeRowsOf(key, ours.schemaOf(key.type), before, *own, after, choose);
        }
        inBase.push_back(withRows(base, key, std::move(before)));
        inFile.push_back(withRows(theirs, key, std::move(after)));
    }
    base = base.with(inBase);
    theirs = theirs.with(inFile);
}

} // namespace playbench::editor
