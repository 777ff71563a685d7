#include "editor/exchange/sheets/layout.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/cells/columns.h"
#include "editor/project/refactor/type_outline.h"
#include "editor/project/references.h"
#include "editor/project/resolve.h"
#include "editor/schema/branches.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

using schema::Node;
using schema::Shape;
using Role = SheetLayout::Target::Role;

/// The ways to cut a name in two at a mark between words, each with the shorter head first.
std::vector<std::pair<std::string, std::string>> splitsOf(const std::string& name) {
    std::vector<std::pair<std::string, std::string>> splits;
    for (const std::string_view mark : {".", "›", "/", ":", "_", " "}) {
        for (std::size_t place = name.find(mark); place != std::string::npos;
             place = name.find(mark, place + 1)) {
            splits.emplace_back(name.substr(0, place), trimmed(name.substr(place + mark.size())));
        }
    }
    return splits;
}

const schema::Property* findNamed(const std::vector<schema::Property>& fields,
                                  const std::string& name) {
    const std::string wanted = folded(name);
    auto found = std::ranges::find(fields, name, &schema::Property::key);
    const auto tryWith = [&](const auto& nameOf) {
        if (found == fields.end() && !wanted.empty()) {
            found = std::ranges::find(fields, wanted, [&](const schema::Property& field) {
                return folded(nameOf(field));
            });
        }
    };
    tryWith([](const schema::Property& field) { return field.key; });
    tryWith([](const schema::Property& field) { return field.node->title; });
    tryWith([](const schema::Property& field) { return field.node->title + field.node->unit; });
    return found != fields.end() ? &*found : nullptr;
}

/// How many of their words two names share, where one's words are all among the other's.
int sharedWords(const std::string& left, const std::string& right) {
    const auto wordsOf = [](const std::string& name) {
        const QStringList words = QString::fromStdString(keyFromTitle(name)).split('_');
        return QSet<QString>(words.begin(), words.end());
    };
    const QSet<QString> first = wordsOf(left);
    const QSet<QString> second = wordsOf(right);
    return first.contains(second) || second.contains(first)
               ? static_cast<int>(std::min(first.size(), second.size()))
               : 0;
}

} // namespace

SheetLayout::SheetLayout(const Project& project, const std::string& type, bool wholeRecords)
    : project_(project), root_(&project.schemaOf(type)), row_(root_) {
    if (!root_->rows.empty() && !wholeRecords) {
        row_ = schema::findProperty(root_->properties, root_->rows)->items;
        list_ = childPointer("", root_->rows);
        idHeader_ = keyFromTitle(project.catalog().singular(type));
        positionHeader_ = row_->title.empty() ? "row" : keyFromTitle(row_->title);
    }
}

std::string SheetLayout::headerOf(const Target& target) const {
    switch (target.role) {
    case Role::RecordId:
        return idHeader_;
    case Role::Position:
        return positionHeader_;
    case Role::Field: {
        // The pointer itself is the name for a field whose path would mean something else.
        const std::string path = pathOfPointer(target.pointer);
        const Target named = targetOf(path);
        const bool isPlain = named.role == Role::Field && named.pointer == target.pointer &&
                             cellText(nullptr, path) == path;
        return isPlain ? path : target.pointer;
    }
    case Role::RecordField:
        return idHeader_ + "." + pathOfPointer(target.pointer);
    case Role::None:
        break;
    }
    return "";
}

SheetLayout::Target SheetLayout::targetOf(const std::string& header) const {
    constexpr std::size_t longest = 300;
    const std::string name = folded(header);
    if (header.starts_with('/')) {
        const Node* node = row_;
        for (const std::string& step : pointerSteps(header)) {
            const Node* field = node != nullptr
                                    ? schema::findProperty(schema::possibleFields(*node), step)
                                    : nullptr;
            node = field != nullptr || node == nullptr ? field : schema::otherField(*node, step);
        }
        return node != nullptr && node->types != 0 ? Target{Role::Field, header, node} : Target();
    }
    if (name.empty() || header.size() > longest) {
        return {};
    }
    if (name == folded(idHeader_) || name == folded(positionHeader_)) {
        return {name == folded(idHeader_) ? Role::RecordId : Role::Position};
    }
    for (const auto& [head, rest] :
         list_.empty() ? decltype(splitsOf(header))() : splitsOf(header)) {
        if (Target field =
                folded(head) == folded(idHeader_) ? fieldNamed(*root_, rest, "") : Target();
            field.role != Role::None && !pointerIsWithin(field.pointer, list_)) {
            field.role = Role::RecordField;
            return field;
        }
    }
    static const QRegularExpression numbered(R"((no|nr|num|number)\z)");
    const Target field = fieldNamed(*row_, header, "");
    const bool isPosition =
        field.role == Role::None && !list_.empty() &&
        QString::fromStdString(name).remove(numbered).toStdString() == folded(positionHeader_);
    return isPosition ? Target{Role::Position} : field;
}

SheetLayout::Target SheetLayout::fieldNamed(const Node& group, const std::string& name,
                                            const std::string& pointer) const {
    const bool isMap = schema::shapeOf(group) == Shape::Map;
    const std::vector<schema::Property> fields = schema::possibleFields(group);
    if (const schema::Property* field = findNamed(fields, name)) {
        return {Role::Field, childPointer(pointer, field->key), field->node};
    }
    for (const auto& [head, rest] : splitsOf(name)) {
        const schema::Property* field = findNamed(fields, head);
        const Node* inner = isMap              ? group.additionalProperties
                            : field != nullptr ? field->node
                                               : nullptr;
        const Shape shape = inner != nullptr ? schema::shapeOf(*inner) : Shape::Other;
        // "stats_total" is no key of the map "stats" unless there is such a stat.
        const bool isMarked = name[head.size()] != '_' && name[head.size()] != ' ';
        if (!schema::isCompound(shape) || shape == Shape::List || rest.empty() ||
            (isMap && !isMarked) ||
            (shape == Shape::Map && !isMarked && keyNamed(*inner, rest).empty())) {
            continue;
        }
        if (Target found =
                fieldNamed(*inner, rest, childPointer(pointer, isMap ? head : field->key));
            found.role != Role::None) {
            return found;
        }
    }
    if (!isMap) {
        return {};
    }
    const std::string known = keyNamed(group, name);
    return {Role::Field, childPointer(pointer, known.empty() ? name : known),
            group.additionalProperties};
}

/// The id that a name stands for, in a map whose keys are ids; empty if there is none.
std::string SheetLayout::keyNamed(const Node& map, const std::string& name) const {
    const std::string type = map.propertyNames != nullptr ? map.propertyNames->ref : "";
    std::vector<std::string> ids = builtInIds(type);
    for (const std::string& spelling : {name, keyFromTitle(name)}) {
        if (const auto records = project_.namesakes({type, spelling}); !records.empty()) {
            return project_.find({type, spelling}) ? spelling : records.front()->key.id;
        }
    }
    return std::ranges::count(ids, keyFromTitle(name)) != 0 ? keyFromTitle(name) : "";
}

std::vector<std::string> SheetLayout::headers() const {
    std::vector<std::string> names = {idHeader_};
    if (!list_.empty()) {
        names.push_back(positionHeader_);
    }
    for (const bool nested : {false, true}) {
        for (const Column& column :
             columnsOf(*row_, {[=](const std::string& /*pointer*/) { return nested; },
                               [] { return std::vector<const Json*>(); }})) {
            if (const std::string name = headerOf({Role::Field, column.pointer});
                std::ranges::count(names, name) == 0) {
                names.push_back(name);
            }
        }
    }
    return names;
}

std::string SheetLayout::suggestionFor(const std::string& header) const {
    std::vector<std::string> names = keysOf(row_->properties);
    const auto best = std::ranges::max_element(
        names, {}, [&](const std::string& name) { return sharedWords(header, name); });
    return best != names.end() && *best != "id" && sharedWords(header, *best) > 0
               ? *best
               : closestWord(keyFromTitle(header), names).value_or("");
}

} // namespace playbench::editor
