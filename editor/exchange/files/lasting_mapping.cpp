#include "editor/exchange/files/lasting_mapping.h"

#include "editor/exchange/files/candidates.h"
#include "editor/exchange/files/table_choice.h"

namespace playbench::editor {

Mapping lastingMapping(const Project& project, const ImportFile& file, Mapping mapping) {
    if (std::ranges::all_of(mapping.tables, &std::string::empty, &Mapping::range)) {
        return mapping;
    }
    Mapping shared = mapping;
    shared.tables.clear();
    const Candidates found = candidatesIn(file, {});
    for (Mapping& entry : mapping.tables) {
        const auto same = std::ranges::find_if(found, [&](const Candidate& one) {
            return one.sharesItsWorksheet && one.mapping.range == entry.range &&
                   (entry.table.empty() || one.table->name == entry.table);
        });
        const auto findsIt = [&](const std::string& name) {
            Mapping open = combined(shared, entry);
            open.table = name;
            open.range.clear();
            const auto choice = chooseTables(project, file, open);
            return choice && choice->tables.size() == 1 &&
                   choice->tables.front().table == same->table &&
                   choice->tables.front().mapping.range == entry.range;
        };
        if (same == found.end()) {
            continue;
        }
        if (!same->title.empty() && findsIt(same->title)) {
            entry.table = same->title;
            entry.range.clear();
        } else if (findsIt(entry.table)) {
            entry.range.clear();
        }
    }
    return mapping;
}

} // namespace playbench::editor
