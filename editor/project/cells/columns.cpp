#include "editor/project/cells/columns.h"

#include "editor/project/import_mark.h"
#include "editor/schema/fields.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using schema::Node;
using schema::Shape;

/// These keep a schema that holds itself, or a map with a key for every row, to a usable width.
constexpr std::size_t deepest = 4;
constexpr std::size_t mostKeys = 200;
constexpr std::size_t mostColumns = 2000;

class ColumnLister {
public:
    explicit ColumnLister(const ColumnChoices& choices) : choices_(choices) {}

    std::vector<Column> take() { return std::move(columns_); }

    void addFields(const Node& group, const Column& around) {
        std::vector<schema::Property> fields = group.properties;
        if (!group.variants.empty()) {
            columns_.push_back({around.pointer + "/kind", &group, around.title, false, true});
            for (const schema::Property& variant : group.variants) {
                fields.insert(fields.end(), variant.node->properties.begin(),
                              variant.node->properties.end());
            }
        }
        std::set<std::string> seen;
        for (const auto& [key, node] : fields) {
            // A sheet that held the last import's mark would later put a stale one back.
            if (seen.insert(key).second && key != importField &&
                (key != "kind" || group.variants.empty())) {
                add(*node, around, key, schema::titleOf(*node, key));
            }
        }
    }

private:
    void add(const Node& node, const Column& around, const std::string& key,
             const std::string& title) {
        const Shape shape = schema::shapeOf(node);
        Column column = {childPointer(around.pointer, key), &node,
                         around.title.empty() ? title : around.title + " › " + title};
        column.canExpand = schema::isCompound(shape) && shape != Shape::List &&
                           pointerSteps(column.pointer).size() < deepest;
        const bool expands =
            column.canExpand && columns_.size() < mostColumns && choices_.expands(column.pointer);
        if (expands && shape != Shape::Map) {
            addFields(node, column);
            return;
        }
        const std::set<std::string> keys =
            expands ? keysAt(column.pointer) : std::set<std::string>();
        if (keys.empty() || keys.size() > mostKeys) {
            columns_.push_back(column);
            return;
        }
        for (const std::string& name : keys) {
            add(*node.additionalProperties, column, name, name);
        }
    }

    std::set<std::string> keysAt(const std::string& pointer) const {
        std::set<std::string> keys;
        for (const Json* row : choices_.rows()) {
            if (const Json* map = row != nullptr ? findValue(*row, pointer) : nullptr;
                map != nullptr && map->is_object()) {
                for (const auto& entry : map->items()) {
                    keys.insert(entry.key());
                }
            }
        }
        return keys;
    }

    const ColumnChoices& choices_;
    std::vector<Column> columns_;
};

} // namespace

std::vector<Column> columnsOf(const Node& row, const ColumnChoices& choices) {
    ColumnLister lister(choices);
    lister.addFields(row, {});
    return lister.take();
}

} // namespace playbench::editor
