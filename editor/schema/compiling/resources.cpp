#include "editor/schema/compiling/resources.h"

#include "runtime/base/wording.h"

#include <QUrl>

#include <algorithm>

namespace playbench::schema {
namespace {

std::string uriOfFile(const std::string& name) {
    return "file:///" + name;
}

/// The absolute URI that a reference means, without its fragment.
std::string documentOf(const std::string& base, const std::string& reference) {
    const std::string relative = reference.substr(0, reference.find('#'));
    return relative.empty() ? base
                            : QUrl(QString::fromStdString(base))
                                  .resolved(QUrl(QString::fromStdString(relative)))
                                  .toString()
                                  .toStdString();
}

/// Empty if the schema lacks the keyword.
std::string nameUnder(const Source& schema, const char* keyword) {
    const auto found = schema.find(keyword);
    if (found != schema.end() && !found->is_string()) {
        throw InvalidSchema(inQuotes(keyword) + " must be text.");
    }
    return found != schema.end() ? found->get<std::string>() : "";
}

} // namespace

std::string fragmentOf(const std::string& reference) {
    const std::size_t hash = reference.find('#');
    return hash == std::string::npos ? ""
                                     : QByteArray::fromPercentEncoding(
                                           QByteArray::fromStdString(reference.substr(hash + 1)))
                                           .toStdString();
}

const Source& Resources::addFile(const std::string& name, Source source) {
    const Source& root = sources_.emplace_back(std::move(source));
    Resource& resource =
        resources_.emplace_back(Resource{&root, name, uriOfFile(name), draftOfFile(root)});
    byFileUri_[resource.uri] = &resource;
    index(root, resource);
    return root;
}

Resource& Resources::resourceFor(const Source& schema, Resource& outer) {
    const Draft draft = draftWithin(schema, outer.draft);
    const bool isRoot = &schema == outer.root;
    // Generators write a file as an id and a $ref, so there the id counts in every draft.
    if (ignoresRefSiblings(draft) && schema.contains("$ref") && !isRoot) {
        return outer;
    }
    const bool hasOldId =
        !isAtLeast(draft, Draft::Seven) && schema.contains("id") && schema["id"].is_string();
    const std::string id = nameUnder(schema, hasOldId ? "id" : "$id");
    Resource* resource = &outer;
    if (const std::string uri = documentOf(outer.uri, id); uri != outer.uri) {
        resource =
            isRoot ? &outer : &resources_.emplace_back(Resource{&schema, outer.file, "", draft});
        resource->uri = uri;
        byId_.emplace(uri, resource);
    }
    if (const std::string anchor = fragmentOf(id); !anchor.empty()) {
        resource->anchors[anchor] = &schema;
    }
    return *resource;
}

void Resources::index(const Source& schema, Resource& outer) {
    if (around_.contains(&schema)) {
        return;
    }
    Resource& resource = resourceFor(schema, outer);
    around_[&schema] = &resource;
    if (const std::string name = nameUnder(schema, "$anchor"); !name.empty()) {
        resource.anchors[name] = &schema;
    }
    if (const std::string name = nameUnder(schema, "$dynamicAnchor"); !name.empty()) {
        resource.anchors[name] = resource.dynamicAnchors[name] = &schema;
    }
    if (&schema == resource.root && schema.contains("$recursiveAnchor") &&
        schema["$recursiveAnchor"] == true) {
        resource.dynamicAnchors[""] = &schema;
    }
    forEachSubschema(
        schema, [&](const Source& inner, const std::string& /*way*/) { index(inner, resource); });
}

const Resource* Resources::findById(const std::string& uri, const Resource& from) const {
    const auto [first, end] = byId_.equal_range(uri);
    const auto own =
        std::find_if(first, end, [&](const auto& one) { return one.second->file == from.file; });
    if (own != end || first == end) {
        return own != end ? own->second : nullptr;
    }
    // Files that bundle the same schema each have a copy of it.
    const auto rival =
        std::find_if(std::next(first), end, [&original = *first->second](const auto& one) {
            return *one.second->root != *original.root;
        });
    if (rival != end) {
        throw InvalidSchema("It refers to " + inQuotes(uri) + ", which is an $id in both " +
                            first->second->file + " and " + rival->second->file +
                            ". Change one of the two.");
    }
    return first->second;
}

const Source* Resources::findFragment(const Resource& resource, const std::string& fragment) {
    if (!fragment.empty() && !fragment.starts_with('/')) {
        const auto anchor = resource.anchors.find(fragment);
        return anchor != resource.anchors.end() ? anchor->second : nullptr;
    }
    const Source* place = resource.root;
    Resource* innermost = around_.at(place);
    for (const std::string& step : pointerSteps(fragment)) {
        const auto position = place->is_array() ? stepIndex(step) : std::nullopt;
        if (position ? *position >= place->size() : !place->contains(step)) {
            return nullptr;
        }
        place = position ? &place->at(*position) : &place->at(step);
        innermost = around_.contains(place) ? around_.at(place) : innermost;
    }
    // A pointer may lead under a keyword of the team's own, where nothing has looked yet.
    index(*place, *innermost);
    return place;
}

const Source& Resources::locate(const Resource& from, const std::string& reference) {
    const std::string fragment = fragmentOf(reference);
    const auto within = [&](const Resource* resource) {
        return resource != nullptr ? findFragment(*resource, fragment) : nullptr;
    };
    const auto fileAt = [&](const std::string& uri) {
        const auto file = byFileUri_.find(uri);
        return file != byFileUri_.end() ? file->second : nullptr;
    };
    const std::string uri = documentOf(from.uri, reference);
    const Source* found = within(uri == from.uri ? &from : fileAt(uri));
    if (found == nullptr && uri != from.uri) {
        found = within(findById(uri, from));
    }
    if (found == nullptr) {
        found = within(fileAt(documentOf(uriOfFile(from.file), reference)));
    }
    if (found == nullptr) {
        throw InvalidSchema("The $ref " + inQuotes(reference) +
                            " names nothing in these schemas, and nothing is downloaded.");
    }
    return *found;
}

} // namespace playbench::schema
