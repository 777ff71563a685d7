#include "editor/project/compare/file_merge.h"

#include "editor/project/text/record_text.h"
#include "editor/schema/validator.h"
#include "runtime/base/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;
using Ordered = nlohmann::ordered_json;

/// A schema that says nothing but the order in which texts have their keys.
class KeyOrder {
public:
    const schema::Node& root() const { return nodes_.front(); }
    void learn(const Record& record) {
        learn(nodes_.front(), Ordered::parse(fileTextOf(record).value_or("{}")));
    }

private:
    void learn(schema::Node& node, const Ordered& value) {
        if (value.is_array()) {
            node.items = node.items != nullptr ? node.items : &make();
            for (const Ordered& entry : value) {
                learn(*own_.at(node.items), entry);
            }
        } else if (value.is_object()) {
            auto next = node.properties.begin();
            for (const auto& member : value.items()) {
                auto known =
                    std::ranges::find(node.properties, member.key(), &schema::Property::key);
                if (known == node.properties.end()) {
                    known = node.properties.insert(next, {member.key(), &make()});
                }
                learn(*own_.at(known->node), member.value());
                next = known + 1;
            }
        }
    }

    schema::Node& make() {
        schema::Node& node = nodes_.emplace_back();
        own_[&node] = &node;
        return node;
    }

    std::deque<schema::Node> nodes_ = std::deque<schema::Node>(1);
    std::map<const schema::Node*, schema::Node*> own_;
};

/// The types of the project that `place` would be a record of.
Project typesAround(const fs::path& place) {
    std::vector<RecordPtr> schemas;
    std::error_code failure;
    for (const auto& file :
         fs::directory_iterator(place.parent_path().parent_path() / schemaFolder, failure)) {
        if (auto bytes = readFile(file.path()); bytes && file.path().extension() == ".json") {
            schemas.push_back(
                readRecord({std::string(schemaFolder), file.path().stem()}, std::move(*bytes)));
        }
    }
    return Project(std::move(schemas));
}

const schema::Node* schemaFor(const Project& types, const fs::path& place, const Json& value) {
    if (!place.empty()) {
        return types.catalog().find(place.parent_path().filename().string());
    }
    const auto& all = types.catalog().types();
    const auto fitting = std::ranges::find_if(
        all, [&](const schema::Property& type) { return schema::accepts(*type.node, value); });
    return fitting != all.end() ? fitting->node : nullptr;
}

Result<RecordPtr> readVersion(const fs::path& file, const std::string& side) {
    auto bytes = readFile(file);
    if (!bytes) {
        return bytes.error();
    }
    if (side == "BASE" && bytes->empty()) {
        return RecordPtr();
    }
    const RecordPtr record = readRecord({}, std::move(*bytes));
    if (!record->faults.empty()) {
        const Diagnostic& fault = record->faults.front();
        return Error{side + " cannot be merged. Line " + std::to_string(fault.position.line) +
                     ", column " + std::to_string(fault.position.column) + ": " + fault.message};
    }
    return record;
}

} // namespace

Result<std::string> mergeFiles(const FilesToMerge& files, const Chooser& choose) {
    const auto base = readVersion(files.base, "BASE");
    const auto ours = readVersion(files.ours, "OURS");
    const auto theirs = readVersion(files.theirs, "THEIRS");
    for (const auto* version : {&base, &ours, &theirs}) {
        if (!*version) {
            return version->error();
        }
    }
    const Json merged = mergeValues(*base ? (*base)->value.get() : nullptr, (*ours)->value.get(),
                                    (*theirs)->value.get(), choose)
                            .value_or(Json::object());
    const Project types = files.place.empty() ? Project() : typesAround(files.place);
    if (const schema::Node* schema = schemaFor(types, files.place, merged)) {
        return canonicalText(*schema, merged);
    }
    KeyOrder order;
    order.learn(**ours);
    order.learn(**theirs);
    return canonicalText(order.root(), merged);
}

} // namespace playbench::editor
