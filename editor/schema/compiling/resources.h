#pragma once

#include "editor/schema/compiling/drafts.h"

#include <nlohmann/json.hpp>

#include <deque>
#include <map>

namespace playbench::schema {

using SourcesByName = std::map<std::string, const Source*>;

/// A file's schema, or one inside it that has an `$id` of its own.
struct Resource {
    const Source* root = nullptr;
    std::string file;
    /// What the references inside it are relative to.
    std::string uri;
    Draft draft = Draft::Seven;
    SourcesByName anchors = {};
    /// A `$recursiveAnchor` has the empty name.
    SourcesByName dynamicAnchors = {};
};

/// Holds schema files, and finds what their references name. Its methods throw InvalidSchema.
class Resources {
public:
    const Source& addFile(const std::string& name, Source source);

    /// The schema must come from addFile or locate, or be a subschema of such a one.
    const Resource& around(const Source& schema) const { return *around_.at(&schema); }

    /// Looks by id first, and then by the name of a file.
    const Source& locate(const Resource& from, const std::string& reference);

private:
    void index(const Source& schema, Resource& outer);
    /// The resource that the schema begins, or else `outer`.
    Resource& resourceFor(const Source& schema, Resource& outer);
    /// Null if no resource has this id.
    const Resource* findById(const std::string& uri, const Resource& from) const;
    const Source* findFragment(const Resource& resource, const std::string& fragment);

    std::deque<Source> sources_;
    std::deque<Resource> resources_;
    std::map<const Source*, Resource*> around_;
    std::map<std::string, const Resource*> byFileUri_;
    /// A copied file may have kept the id of its original.
    std::multimap<std::string, const Resource*> byId_;
};

/// What follows the "#" of a reference, unescaped.
std::string fragmentOf(const std::string& reference);

} // namespace playbench::schema
