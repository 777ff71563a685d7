#include "editor/ui/widgets/forms/form_outline.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

using schema::Shape;
using Place = FormLine::Place;

class Outliner {
public:
    Outliner(const Document& document, RecordKey key, const Folds& folds)
        : document_(document), key_(std::move(key)), folds_(folds) {}

    std::vector<FormLine> take() { return std::move(lines_); }

    void addChildren(const schema::Node& node, const std::string& pointer, int depth) {
        static const Json absent = Json::object();
        const Json* found = document_.resolved({key_, pointer});
        const Json& value = found != nullptr ? *found : absent;
        const Shape shape = schema::shapeOf(node);
        if (shape == Shape::List || shape == Shape::Map) {
            addEntries(node, value, pointer, depth);
            return;
        }
        const schema::Node& branch = schema::branchOf(node, value);
        for (const auto& [key, field] : branch.properties) {
            if (shape != Shape::Variant || key != "kind") {
                add({childPointer(pointer, key), field, Place::Field, depth}, 1);
            }
        }
        std::size_t unknown = 0;
        for (const auto& member : value.items()) {
            if (schema::findProperty(branch.properties, member.key()) == nullptr &&
                (shape != Shape::Variant || member.key() != "kind") &&
                ++unknown <= entriesPerPage) {
                add({childPointer(pointer, member.key()), nullptr, Place::Field, depth}, 1);
            }
        }
    }

private:
    void addEntries(const schema::Node& node, const Json& value, const std::string& pointer,
                    int depth) {
        const auto page = folds_.firstShown.find(pointer);
        const std::size_t first =
            page != folds_.firstShown.end() && page->second < value.size() ? page->second : 0;
        std::size_t index = 0;
        for (const auto& entry : value.items()) {
            if (index >= first && index < first + entriesPerPage) {
                add({childPointer(pointer, entry.key()), schema::childOf(node, value, entry.key()),
                     value.is_array() ? Place::ListEntry : Place::MapEntry, depth},
                    value.size());
            }
            ++index;
        }
        if (value.size() > entriesPerPage) {
            lines_.push_back({pointer, &node, Place::More, depth});
        }
    }

    void add(FormLine line, std::size_t siblings) {
        const Json* value = document_.resolved({key_, line.pointer});
        if (line.node != nullptr && line.node->drawn &&
            (value == nullptr ||
             (value->is_structured() && (line.node->items == nullptr || value->is_array())))) {
            return;
        }
        line.isGroup = line.node != nullptr && schema::isCompound(schema::shapeOf(*line.node)) &&
                       (value == nullptr || schema::fitsShape(*line.node, *value));
        if (line.isGroup) {
            constexpr std::size_t few = 4;
            const auto fold = folds_.open.find(line.pointer);
            const bool isShort =
                schema::shapeOf(*line.node) != Shape::Object || line.place != Place::Field ||
                (line.node->properties.size() <= few &&
                 (line.depth == 0 || document_.authored({key_, line.pointer}) != nullptr));
            const bool isLongDefault = value != nullptr && value->is_array() &&
                                       value->size() > few &&
                                       document_.authored({key_, line.pointer}) == nullptr;
            line.isOpen = fold != folds_.open.end() ? fold->second
                                                    : isShort && siblings <= few && !isLongDefault;
        }
        lines_.push_back(line);
        if (line.isOpen) {
            addChildren(*line.node, line.pointer, line.depth + 1);
        }
    }

    const Document& document_;
    RecordKey key_;
    const Folds& folds_;
    std::vector<FormLine> lines_;
};

} // namespace

std::vector<FormLine> outlineOf(const Document& document, const Location& root,
                                const Folds& folds) {
    Outliner outliner(document, root.key, folds);
    if (const schema::Node* node = document.nodeAt(root)) {
        outliner.addChildren(*node, root.pointer, 0);
    }
    return outliner.take();
}

void unfold(const Document& document, const Location& field, Folds& folds) {
    folds.open[field.pointer] = true;
    for (std::string inner = field.pointer; !inner.empty(); inner = parentPointer(inner)) {
        const std::string outer = parentPointer(inner);
        const std::string step = lastStep(inner);
        folds.open[outer] = true;
        if (const Json* group = document.resolved({field.key, outer})) {
            const std::size_t index = group->is_array()
                                          ? stepIndex(step).value_or(0)
                                          : std::distance(group->begin(), group->find(step));
            folds.firstShown[outer] = index / entriesPerPage * entriesPerPage;
        }
    }
}

} // namespace playbench::editor::ui
