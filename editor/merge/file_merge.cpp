#include "editor/merge/file_merge.h"

#include "editor/merge/entry_uses.h"
#include "editor/project/conflict_notes.h"
#include "editor/project/link_files.h"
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

/// By the record's folder or, where that is not known, by the first type that fits it.
RecordKind kindOf(const Project& types, const fs::path& place, const Json& value) {
    const auto& all = types.catalog().types();
    if (!place.empty()) {
        const std::string folder = place.parent_path().filename().string();
        const bool isProject =
            place.filename() == RecordKey::project().file() &&
            (types.catalog().find(folder) == nullptr || value.contains("format"));
        const std::string type = isProject ? RecordKey::project().type : folder;
        return {type, types.catalog().find(type)};
    }
    Json bare = value;
    removeConflictNotes(bare);
    auto fitting = std::ranges::find_if(
        all, [&](const schema::Property& type) { return schema::accepts(*type.node, bare); });
    // A record with errors still tells its type by a list that needs care.
    for (const char* field : {"layers", "lines", "strings", "tiles", "brackets"}) {
        if (fitting == all.end() && value.contains(field)) {
            fitting = std::ranges::find_if(all, [&](const schema::Property& type) {
                return schema::findProperty(type.node->properties, field) != nullptr;
            });
        }
    }
    return fitting != all.end() ? RecordKind{fitting->key, fitting->node} : RecordKind();
}

/// A record can name its own entries, in `multiply`.
Json withFactorsFollowed(const std::array<const Json*, 4>& versions, const RecordKind& kind,
                         const Project& types, const Chooser& choose) {
    const RecordKey key = {kind.type, "merged"};
    std::vector<Project> projects;
    projects.reserve(versions.size());
    for (const Json* value : versions) {
        projects.push_back(
            types.with(std::array{Patch{key, nullptr, makeRecord(key, *kind.schema, *value)}}));
    }
    const auto patches =
        followEntries({projects[0], projects[1], projects[2]}, projects[3], choose);
    return patches.empty() ? *versions[3] : *patches.front().after->value;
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
    if (!record->value->is_object()) {
        return Error{side + " cannot be merged. A record is a group of fields in { }."};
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
    const Project types = files.place.empty() ? Project() : typesAround(files.place);
    const Json* old = *base ? (*base)->value.get() : nullptr;
    const Json& own = *(*ours)->value;
    const Json& other = *(*theirs)->value;
    const RecordKind kind = kindOf(types, files.place, own.size() >= other.size() ? own : other);
    Json merged = mergeValues(old, &own, &other, choose, kind).value_or(Json::object());
    if (kind.schema != nullptr && old != nullptr && merged.contains("multiply")) {
        merged = withFactorsFollowed({old, &own, &other, &merged}, kind, types, choose);
    }
    if (kind.schema != nullptr) {
        return canonicalText(*kind.schema, merged);
    }
    if (const Json* linked = findChild(merged, "records");
        kind.type == linkFolder && linked != nullptr && linked->is_object()) {
        const auto link = makeLinkRecord({kind.type, files.place.stem()}, merged);
        return link ? Result<std::string>((*link)->bytes.value_or("")) : link.error();
    }
    KeyOrder order;
    order.learn(**ours);
    order.learn(**theirs);
    return canonicalText(order.root(), merged);
}

Result<std::string> markedVersions(const FilesToMerge& files) {
    std::string text;
    for (const auto& [marker, file] :
         {std::pair{"<<<<<<< ours\n", files.ours}, {"=======\n", files.theirs}}) {
        auto bytes = readFile(file);
        if (!bytes) {
            return bytes.error();
        }
        text += marker + fileTextOf({{}, nullptr, *bytes}).value_or(*bytes);
        text += text.ends_with('\n') ? "" : "\n";
    }
    return text + ">>>>>>> theirs\n";
}

} // namespace playbench::editor
