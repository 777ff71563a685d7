#pragma once

#include "editor/project/project.h"

namespace playbench::editor {

/// What the columns of a type's sheet are called. A row is a record or, for a type with `x-rows`,
/// an entry of one, such as a wave.
class SheetLayout {
public:
    /// What a column holds.
    struct Target {
        enum class Role : std::uint8_t {
            None,
            RecordId,
            /// The number of an entry, from 1.
            Position,
            Field,
            /// Where rows are entries: a field of the record around them.
            RecordField,
        };

        Role role = Role::None;
        std::string pointer = {};
        /// Null unless it is a field.
        const schema::Node* node = nullptr;

        friend bool operator==(const Target&, const Target&) = default;
    };

    /// With `wholeRecords`, a row is a record whatever the type.
    SheetLayout(const Project& project, const std::string& type, bool wholeRecords = false);

    const schema::Node& root() const { return *root_; }
    const schema::Node& row() const { return *row_; }
    /// The pointer of the list whose entries are the rows; empty if they are records.
    const std::string& list() const { return list_; }

    /// "id", "wave_table", "wave", "look.color" or "wave_table.notes".
    std::string headerOf(const Target& target) const;

    /// Takes a header in any case and spacing, and a field's title as well as its key.
    Target targetOf(const std::string& header) const;

    /// The headers of all fields, nested ones too.
    std::vector<std::string> headers() const;

    /// The header that a foreign one probably means; empty if none.
    std::string suggestionFor(const std::string& header) const;

    /// Of a map whose keys are ids: whether the name stands for one that exists.
    bool isKeyOf(const schema::Node& map, const std::string& name) const {
        return !keyNamed(map, name).empty();
    }

private:
    Target fieldNamed(const schema::Node& group, const std::string& name,
                      const std::string& pointer) const;
    std::string keyNamed(const schema::Node& map, const std::string& name) const;

    Project project_;
    const schema::Node* root_;
    const schema::Node* row_;
    std::string list_;
    std::string idHeader_ = "id";
    std::string positionHeader_;
};

} // namespace playbench::editor
