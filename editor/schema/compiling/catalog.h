#pragma once

#include "editor/schema/compiling/compiler.h"

namespace playbench::schema {

/// The content types that a project can hold.
class Catalog {
public:
    /// The types whose schemas are compiled into the program.
    static std::shared_ptr<const Catalog> builtIn();

    /// With the texts of a project's schemas/ folder, by file name. A file with a fault is left
    /// out, and its type, if it is a new one, takes any record.
    static std::shared_ptr<const Catalog>
    withTeamFiles(const std::map<std::string, std::string>& files);

    /// Each type's name and schema, in the order in which the editor lists them.
    const std::vector<Property>& types() const { return types_; }

    /// Null if there is no such type.
    const Node* find(std::string_view type) const { return findProperty(types_, type); }
    static bool isBuiltIn(std::string_view type);

    /// "enemy" for "enemies".
    std::string singular(std::string_view type) const;

    /// Why a team's file was left out; empty if it was not.
    std::string faultOf(const std::string& file) const;

    /// What was compiled, by file name: each type's whole schema, and the files that they refer to.
    const std::map<std::string, std::string>& sources() const { return sources_; }

private:
    /// Compiles the built-in files with these. Returns false after it has noted one's fault.
    bool tryToCompile(const std::map<std::string, std::string>& teamFiles);

    std::map<std::string, std::string> sources_;
    SchemaSet schemas_;
    std::vector<Property> types_;
    std::map<std::string, std::string> faults_;
};

} // namespace playbench::schema
