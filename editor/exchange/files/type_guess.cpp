#include "editor/exchange/files/type_guess.h"

#include "editor/exchange/sheets/layout.h"
#include "editor/exchange/sheets/reading/worksheet_reader.h"
#include "editor/exchange/translations/string_sheet.h"
#include "editor/project/cells/cell_text.h"
#include "editor/schema/compiling/team_schemas.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

ColumnFit fitOfHeaders(const SheetLayout& layout, const std::vector<std::string>& headers,
                       const Mapping& mapping) {
    using Role = SheetLayout::Target::Role;
    ColumnFit fit;
    for (const std::string& header : headers) {
        const auto wish = mapping.columns.find(header);
        const std::string& name = wish != mapping.columns.end() ? wish->second : header;
        const Role role = name.empty() ? Role::RecordId : layout.targetOf(name).role;
        if (role != Role::RecordId) {
            ++(role == Role::None ? fit.strangers : fit.fields);
        }
    }
    return fit;
}

} // namespace

std::string typeAsSpelled(const Project& project, const std::string& name) {
    for (const std::string& type : schema::keysOf(project.catalog().types())) {
        if (project.catalog().find(name) == nullptr && folded(type) == folded(name)) {
            return type;
        }
    }
    return name;
}

bool namesType(const Project& project, const std::string& name, const std::string& type) {
    constexpr std::size_t longestTabName = 31;
    const std::string word = folded(name.substr(name.rfind('.') + 1));
    const schema::Node* root = project.catalog().find(type);
    const bool isCutShort = name.size() == longestTabName && type.starts_with(name);
    return !word.empty() &&
           (word == folded(type) || word == folded(schema::guessSingular(type)) || isCutShort ||
            (root != nullptr && (word == folded(root->title) || word == folded(root->singular))));
}

std::string typeNamedBy(const Project& project, const std::string& name) {
    if (std::string same = typeAsSpelled(project, name); project.catalog().find(same) != nullptr) {
        return same;
    }
    std::vector<std::string> types = schema::keysOf(project.catalog().types());
    std::erase_if(types, [&](const std::string& type) { return !namesType(project, name, type); });
    return types.size() == 1 ? types.front() : "";
}

ColumnFit fitOf(const Project& project, const Table& table, const Mapping& mapping,
                const std::string& type) {
    const SheetLayout layout(project, type);
    const auto sheet = readSheet(table, mapping, [&](const std::string& cell) {
        return layout.targetOf(cell).role != SheetLayout::Target::Role::None;
    });
    return sheet ? fitOfHeaders(layout, sheet->headers, mapping) : ColumnFit();
}

bool holdsStringsRatherThan(const Project& project, const Table& table, const Mapping& mapping,
                            const std::string& type) {
    using Role = StringColumn::Role;
    const auto strings = hasStringHeader(table, mapping) ? readStringSheet(table, mapping, {})
                                                         : Result<StringSheet>(Error());
    if (!strings) {
        return false;
    }
    // Keys and notes are found in tables of both kinds.
    const SheetLayout layout(project, type);
    std::size_t fields = 0;
    std::size_t languages = 0;
    for (std::size_t index = 0; index < strings->columns.size(); ++index) {
        const Role role = strings->columns[index].role;
        if (role == Role::Language || role == Role::Unknown) {
            const ColumnFit fit = fitOfHeaders(layout, {strings->sheet.headers[index]}, mapping);
            fields += fit.fields;
            languages += role == Role::Language ? fit.strangers : 0;
        }
    }
    return languages > fields;
}

Result<std::string> typeFittingColumns(const Project& project, const Table& table,
                                       const Mapping& mapping) {
    const auto sheet =
        readSheet(table, mapping, [](const std::string& cell) { return folded(cell) == "id"; });
    if (!sheet) {
        return sheet.error();
    }
    std::vector<std::string> types = schema::keysOf(project.catalog().types());
    std::erase_if(types, [&](const std::string& type) {
        return fitOfHeaders(SheetLayout(project, type), sheet->headers, mapping).strangers != 0;
    });
    return types.size() == 1 ? types.front() : "";
}

} // namespace playbench::editor
