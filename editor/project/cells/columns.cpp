#include "editor/project/cells/columns.h"

#include "editor/project/import_mark.h"
#include "editor/schema/branches.h"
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
    ColumnLister(const ColumnChoices& choices, bool holdsAll)
        : choices_(choices), holdsAll_(holdsAll) {}

    std::vector<Column> take() { return std::move(columns_); }

    void addFields(const Node& group, const Column& around) {
        if (!group.variants.empty()) {
            columns_.push_back({around.pointer + "/kind", &group, around.title, false, true});
        }
        const std::vector<schema::Property> fields = schema::possibleFields(group);
        const std::size_t declared = schema::declaredFields(group).size();
        std::set<std::string> seen;
        for (std::size_t index = 0; index < fields.size(); ++index) {
            const auto& [key, node] = fields[index];
            // A sheet that held the last import's mark would later put a stale one back.
            if (seen.insert(key).second && key != importField &&
                (key != "kind" || group.variants.empty())) {
                // Another branch may give the field another shape.
                add(*node, around, key, schema::titleOf(*node, key), index < declared);
            }
        }
    }

    void addUnlistedFields(const Node& row) {
        static const Node anything;
        for (const std::string& key : unlistedKeysAt(row, "")) {
            const Node* node = schema::otherField(row, key);
            if (columns_.size() < mostColumns && !key.starts_with('$')) {
                add(node != nullptr ? *node : anything, {}, key, key, false);
            }
        }
    }

private:
    void add(const Node& node, const Column& around, const std::string& key,
             const std::string& title, bool mayExpand = true) {
        const Shape shape = schema::shapeOf(node);
        Column column = {childPointer(around.pointer, key), &node,
                         around.title.empty() ? title : around.title + " › " + title};
        column.canExpand = mayExpand && schema::isCompound(shape) && shape != Shape::List &&
                           pointerSteps(column.pointer).size() < deepest;
        const bool expands =
            column.canExpand && columns_.size() < mostColumns && choices_.expands(column.pointer);
        if (expands && shape != Shape::Map &&
            (!holdsAll_ || unlistedKeysAt(node, column.pointer).empty())) {
            addFields(node, column);
            return;
        }
        const std::set<std::string> keys =
            expands && shape == Shape::Map ? keysAt(column.pointer) : std::set<std::string>();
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

    /// Those that the rows hold and the group allows without listing them.
    std::set<std::string> unlistedKeysAt(const Node& group, const std::string& pointer) const {
        const std::vector<schema::Property> fields = schema::possibleFields(group);
        std::set<std::string> keys = keysAt(pointer);
        std::erase_if(keys, [&](const std::string& key) {
            const Node* other = schema::otherField(group, key);
            return schema::findProperty(fields, key) != nullptr ||
                   (other != nullptr && other->types == 0);
        });
        return keys;
    }

    const ColumnChoices& choices_;
    bool holdsAll_;
    std::vector<Column> columns_;
};

} // namespace

std::vector<Column> columnsOf(const Node& row, const ColumnChoices& choices) {
    ColumnLister lister(choices, false);
    lister.addFields(row, {});
    return lister.take();
}

std::vector<Column> columnsHoldingAll(const Node& row, const ColumnChoices& choices) {
    ColumnLister lister(choices, true);
    lister.addFields(row, {});
    lister.addUnlistedFields(row);
    return lister.take();
}

} // namespace playbench::editor
