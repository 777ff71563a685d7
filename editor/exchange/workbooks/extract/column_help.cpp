#include "editor/exchange/workbooks/extract/column_help.h"

#include "editor/exchange/workbooks/stored_cell.h"
#include "editor/project/project.h"
#include "editor/schema/fields.h"
#include "editor/schema/phrases.h"
#include "runtime/base/wording.h"

namespace playbench::editor {
namespace {

std::string numberHelp(const schema::Node& node) {
    const std::string range = schema::describeRange(node);
    std::string help = "Takes " + schema::describeType(node) + (range.empty() ? "" : ", " + range);
    if (!node.unit.empty() && range != "from " + node.unit) {
        help += " (" + node.unit + ")";
    }
    if (!node.formula) {
        return help + ".";
    }
    return help + "." +
           (node.formula->empty() ? ""
                                  : " A formula may use " + listOf(*node.formula, "and") + ".") +
           " Type '10/2 where 10/2 would become a date.";
}

/// Empty where the column's list or description says it all.
std::string typingHelp(const Project& project, const schema::Node& node) {
    using schema::Shape;
    switch (schema::shapeOf(node)) {
    case Shape::Number:
    case Shape::Formula:
        return numberHelp(node);
    case Shape::Boolean:
        return "Takes TRUE or FALSE.";
    case Shape::Color:
        return "Takes a colour such as #ff8800.";
    case Shape::Reference:
        return "Takes the id of one " + project.catalog().singular(node.ref) +
               ", from the list or a new one.";
    case Shape::List:
        return schema::isCompound(schema::shapeOf(*node.items))
                   ? "Takes a list in JSON."
                   : "Takes a list, with commas between its entries.";
    case Shape::Map:
        return "Takes names and values, such as first: 1, second: 2.";
    case Shape::Object:
    case Shape::Variant:
        return "Takes a group of fields in JSON.";
    default:
        return node.expected.empty() ? "" : "Takes " + node.expected + ".";
    }
}

} // namespace

std::string columnHelp(const Project& project, const Column& column) {
    const schema::Node& node = *column.node;
    std::string help = column.title;
    const auto add = [&](const std::string& line) { help += line.empty() ? "" : "\n" + line; };
    add(node.description);
    add(column.isKind ? "Its kind, which decides what other fields it has."
                      : typingHelp(project, node));
    if (node.fallback && !node.fallback->is_structured() && *node.fallback != Json("")) {
        const Json& value = *node.fallback;
        add("Default: " + (value.is_string()    ? value.get<std::string>()
                           : value.is_boolean() ? truthCell(value.get<bool>()).text
                                                : value.dump()));
    }
    return help;
}

} // namespace playbench::editor
