#include "editor/ui/widgets/dialogs/taken_lines.h"

#include "editor/schema/phrases.h"
#include "editor/ui/base/look/text.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

QString briefValue(const JsonPtr& value) {
    return value ? qt(briefly(value)) : "Not there";
}

std::vector<TakenLine> takenLines(const Project& project, const RecordDifference& difference) {
    using Kind = RecordDifference::Kind;
    const auto& [key, before, after] = difference.patch;
    if (difference.kind == Kind::Renamed) {
        const auto former = std::make_shared<const Json>(before->key.id);
        const auto id = std::make_shared<const Json>(key.id);
        return {{Kind::Renamed, {{before->key}, former, former, id}, "Id", briefValue(id)}};
    }
    if (difference.fields.empty()) {
        const JsonPtr old = before ? before->value : nullptr;
        const JsonPtr now = after ? after->value : nullptr;
        return {{difference.kind,
                 {{key}, old, old, now},
                 "Whole record",
                 now ? briefValue(now) : "Deleted"}};
    }
    std::vector<TakenLine> lines;
    lines.reserve(difference.fields.size());
    for (const FieldDifference& field : difference.fields) {
        const Kind kind = !field.after ? Kind::Removed : field.before ? Kind::Changed : Kind::Added;
        lines.push_back(
            {kind,
             {{key, field.pointer}, field.before, field.before, field.after},
             qt(schema::describePlace(project.schemaOf(key.type),
                                      *(field.after ? after : before)->value, field.pointer)),
             field.movedFrom ? qt(describe(field))
             : field.after   ? briefValue(field.after)
                             : "Removed"});
    }
    return lines;
}

} // namespace playbench::editor::ui
