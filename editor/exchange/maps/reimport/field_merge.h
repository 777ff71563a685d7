#pragma once

#include "editor/merge/record/versions.h"
#include "editor/schema/node.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

/// Merges what a map's file says (theirs) into a record (ours), and lists what people must know.
/// A `subject` starts a sentence, as in "The layer 'Ground'".
class FieldMerge {
public:
    /// A blind merge has no baseline, and takes our version for one. The file then decides all
    /// that it speaks of, and what only the record has stays.
    FieldMerge(bool prefersFile, bool isBlind) : prefersFile_(prefersFile), isBlind_(isBlind) {}

    bool prefersFile() const { return prefersFile_; }
    bool isBlind() const { return isBlind_; }

    using Keys = std::initializer_list<std::string_view>;

    /// Ours and theirs must be there. Fields that are `skipped` are left out.
    Json merge(const Versions& object, const schema::Node* node, const std::string& subject,
               Keys skipped = {});
    /// A field that is left out counts as its default.
    static bool differ(const Json& one, const Json& other, const schema::Node* node,
                       Keys skipped = {});

    /// Lists a conflict, and returns whether the file wins it.
    bool settle(const std::string& sentence);

    std::vector<std::string> conflicts;
    /// Of a blind merge: what the file replaced, and what stayed though the file lacks it.
    std::vector<std::string> replaced;
    std::vector<std::string> spared;
    /// What was assumed.
    std::vector<std::string> doubts;

private:
    struct Place {
        const schema::Node* node = nullptr;
        const std::string* subject = nullptr;
        /// Such as "role.gold".
        std::string path;
    };

    Json mergeMembers(const Versions& object, const Place& place, Keys skipped);
    std::optional<Json> mergeValue(const Versions& value, const Place& place);
    std::optional<Json> mergeGroup(const Versions& value, const Place& place);
    const Json* chooseBlindly(const Versions& value, const Place& place);

    bool prefersFile_;
    bool isBlind_;
};

/// Whether a layer's or an entity's id is one that an import gives.
bool isImportedId(const std::string& id);

} // namespace playbench::editor
