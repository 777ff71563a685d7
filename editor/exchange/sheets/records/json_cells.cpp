#include "editor/exchange/sheets/records/json_cells.h"

#include "editor/project/cells/cell_text.h"
#include "editor/schema/branches.h"
#include "editor/schema/fields.h"
#include "editor/schema/validator.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

Json withDeclaredKeys(const schema::Node& node, const Json& group) {
    const std::vector<schema::Property> fields = schema::declaredFields(node);
    Json renamed = Json::object();
    for (const auto& member : group.items()) {
        const auto field = schema::findProperty(fields, member.key()) != nullptr
                               ? fields.end()
                               : std::ranges::find(fields, folded(member.key()),
                                                   [](const auto& one) { return folded(one.key); });
        const bool isFree =
            field != fields.end() && !group.contains(field->key) && !renamed.contains(field->key);
        renamed[isFree ? field->key : member.key()] = member.value();
    }
    return renamed;
}

} // namespace

Json tidiedJsonCell(const schema::Node& node, const Json& value) {
    if (!value.is_structured() || schema::accepts(node, value)) {
        return value;
    }
    const Json whole = value.is_object() ? withDeclaredKeys(node, value) : value;
    Json tidied = whole;
    for (const auto& member : whole.items()) {
        const schema::Node* field = schema::childOf(node, whole, member.key());
        if (field == nullptr) {
            continue;
        }
        if (whole.is_array()) {
            tidied[*stepIndex(member.key())] = tidiedJsonCell(*field, member.value());
        } else if (member.value().is_null() && !schema::accepts(*field, member.value())) {
            tidied.erase(member.key());
        } else {
            tidied[member.key()] = tidiedJsonCell(*field, member.value());
        }
    }
    return tidied;
}

} // namespace playbench::editor
