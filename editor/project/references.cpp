#include "editor/project/references.h"

#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "runtime/content/engine_stats.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

std::vector<Reference> referencesIn(const schema::Node& schema, const Json& value) {
    std::vector<Reference> found;
    schema::forEachField(schema, value, [&](const schema::Field& field) {
        if (!field.node.ref.empty() && field.value.is_string()) {
            found.push_back({{field.node.ref, field.value.get<std::string>()}, field.pointer});
        }
        const schema::Node* names = field.node.propertyNames;
        if (names != nullptr && !names->ref.empty() && field.value.is_object()) {
            for (const auto& member : field.value.items()) {
                found.push_back({{names->ref, member.key()},
                                 childPointer(field.pointer, member.key()),
                                 Reference::Place::Key});
            }
        }
        if (const auto script = schema::parseScript(field.node, field.value); script && *script) {
            for (const script::Mention& mention : (*script)->mentions) {
                if (!mention.type.empty()) {
                    found.push_back({{mention.type, mention.id},
                                     field.pointer,
                                     Reference::Place::Script,
                                     mention.offset,
                                     mention.part});
                }
            }
        }
    });
    std::ranges::stable_sort(found, {}, &Reference::target);
    return found;
}

std::vector<std::string> builtInIds(std::string_view type) {
    return type == "stats" ? script::namesOf(content::engineStats) : std::vector<std::string>();
}

bool isBuiltIn(const RecordKey& key) {
    return std::ranges::count(builtInIds(key.type), key.id) != 0;
}

} // namespace playbench::editor
