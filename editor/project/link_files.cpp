#include "editor/project/link_files.h"

#include "runtime/base/limits.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

std::string linkText(const Json& link) {
    std::string text = "{";
    for (const auto& member : link.items()) {
        if (member.key() != "records") {
            text.append("\n  ").append(Json(member.key()).dump()).append(": ");
            text.append(member.value().dump()).append(",");
        }
    }
    text += "\n  \"records\": {";
    const char* separator = "\n    ";
    for (const auto& record : link.at("records").items()) {
        text.append(std::exchange(separator, ",\n    ")).append(Json(record.key()).dump());
        text.append(": ").append(record.value().dump());
    }
    return text + "\n  }\n}\n";
}

bool nestsDeeperThan(const Json& value, int levels) {
    return value.is_structured() &&
           (levels == 0 || std::ranges::any_of(value, [&](const Json& inner) {
                return nestsDeeperThan(inner, levels - 1);
            }));
}

/// The TYPE/IDs by which the file knows the record that has this key in the project.
std::vector<std::string> namesInFile(const Record& link, const Json& renamed,
                                     const RecordKey& key) {
    std::vector<std::string> names;
    for (const auto& entry : renamed.items()) {
        if (RecordKey::parse(entry.key()).type == key.type && entry.value() == key.id) {
            names.push_back(entry.key());
        }
    }
    if (!renamed.contains(key.name()) && mentionsId(link.value->at("records").dump(), key.id)) {
        names.push_back(key.name());
    }
    return names;
}

/// An id that no record has, and that no row leads to.
std::string idForDeleted(const Project& project, const Json& renamed, const RecordKey& key) {
    constexpr std::size_t roomForAffixes = 16;
    const std::string stem = "former_" + key.id.substr(0, limits::idCharacters - roomForAffixes);
    std::string id = stem;
    for (int number = 2;
         !project.namesakes({key.type, id}).empty() || mentionsId(renamed.dump(), id); ++number) {
        id = std::string(stem).append("_").append(std::to_string(number));
    }
    return id;
}

/// The link's `renamed` afterwards, which maps the TYPE/ID of the file to the project's id.
Json renamesAfter(const Project& project, const Record& link, const RecordKey& key,
                  const std::string& id) {
    Json renamed = link.value->value("renamed", Json::object());
    const std::vector<std::string> names = namesInFile(link, renamed, key);
    if (names.empty()) {
        return renamed;
    }
    // A deleted record had the new id. Its row must not feed the renamed one.
    for (const std::string& rival : namesInFile(link, renamed, {key.type, id})) {
        if (link.value->at("records").contains(rival) && std::ranges::count(names, rival) == 0) {
            renamed[rival] = idForDeleted(project, renamed, {key.type, id});
        }
    }
    for (const std::string& name : names) {
        if (RecordKey::parse(name).id == id) {
            renamed.erase(name);
        } else {
            renamed[name] = id;
        }
    }
    return renamed;
}

} // namespace

Result<RecordPtr> makeLinkRecord(const RecordKey& key, Json value) {
    std::string bytes = linkText(value);
    if (bytes.size() > limits::fileBytes || nestsDeeperThan(value, limits::nesting)) {
        return Error{key.file() + " would be past the limit of 64 MiB or 64 levels of nesting. "
                                  "Link fewer tables at once."};
    }
    return std::make_shared<const Record>(
        Record{key, std::make_shared<const Json>(std::move(value)), std::move(bytes)});
}

bool mentionsId(std::string_view text, std::string_view id) {
    const auto continuesAWord = [&](std::size_t place) {
        return place < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[place])) != 0 || text[place] == '_');
    };
    for (std::size_t place = text.find(id); place != std::string_view::npos;
         place = text.find(id, place + 1)) {
        if ((place == 0 || !continuesAWord(place - 1)) && !continuesAWord(place + id.size())) {
            return true;
        }
    }
    return false;
}

std::vector<Patch> noteRenameInLinks(const Project& project, const RecordKey& key,
                                     const std::string& id) {
    std::vector<Patch> patches;
    for (const RecordPtr& link : project.records(linkFolder)) {
        const Json* records = link->isEditable() ? findChild(*link->value, "records") : nullptr;
        if (records == nullptr || !records->is_object()) {
            continue;
        }
        const Json former = link->value->value("renamed", Json::object());
        const Json renamed = former.is_object() ? renamesAfter(project, *link, key, id) : former;
        if (renamed == former) {
            continue;
        }
        Json value = *link->value;
        value["renamed"] = renamed;
        if (renamed.empty()) {
            value.erase("renamed");
        }
        if (const auto noted = makeLinkRecord(link->key, std::move(value))) {
            patches.push_back({link->key, link, *noted});
        }
    }
    return patches;
}

} // namespace playbench::editor
