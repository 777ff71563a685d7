#include "editor/exchange/sheets/records/repeated_ids.h"

#include "editor/exchange/sheets/records/row_contents.h"

#include <unordered_map>

namespace playbench::editor {

std::vector<std::string> dealRepeatedIds(const Matching& matching, const Sheet& sheet,
                                         const std::string& type,
                                         const std::vector<std::size_t>& rows,
                                         std::vector<std::string> ids) {
    std::vector<std::string> dealt(rows.size());
    const auto dealBy = [&](const RowContents& contents) {
        // The last of each list is the first in the sheet.
        std::unordered_map<std::string, std::vector<std::size_t>> holders;
        for (std::size_t index = ids.size(); index-- > 0;) {
            if (const RecordPtr record = matching.project.find({type, ids[index]});
                record && record->value) {
                holders[contents.ofValue(*record->value)].push_back(index);
            }
        }
        for (std::size_t index = 0; index < rows.size() && !holders.empty(); ++index) {
            auto& found = holders[contents.ofRow(sheet.rows[rows[index]])];
            if (dealt[index].empty() && !found.empty()) {
                dealt[index] = std::exchange(ids[found.back()], "");
                found.pop_back();
            }
        }
        std::erase(ids, "");
    };
    const RowContents whole(matching, sheet);
    dealBy(whole);
    std::vector<std::size_t> texts = whole.columns();
    std::erase_if(texts, [&](std::size_t column) {
        const schema::Node* node = matching.targets[column].node;
        return node == nullptr || (node->types & schema::types::integer) != 0;
    });
    dealBy({matching, sheet, std::move(texts)});
    if (const auto names = matching.nameColumn()) {
        dealBy({matching, sheet, {*names}});
    }
    auto rest = ids.begin();
    for (std::string& id : dealt) {
        if (id.empty()) {
            id = std::move(*rest++);
        }
    }
    return dealt;
}

} // namespace playbench::editor
