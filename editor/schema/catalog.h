#pragma once

#include "editor/schema/compiler.h"

namespace playbench::schema {

/// The content types that a project can hold.
class Catalog {
public:
    /// The types whose schemas are compiled into the program.
    static std::shared_ptr<const Catalog> builtIn();

    /// Each type's name and schema, in the order in which the editor lists them.
    const std::vector<Property>& types() const { return types_; }

    /// Null if there is no such type.
    const Node* find(std::string_view type) const { return findProperty(types_, type); }

    /// "enemy" for "enemies".
    std::string singular(std::string_view type) const;

private:
    SchemaSet schemas_;
    std::vector<Property> types_;
};

} // namespace playbench::schema
