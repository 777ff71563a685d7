#pragma once

#include "editor/project/record.h"
#include "runtime/base/maths.h"
#include "runtime/content/content.h"

#include <functional>

namespace playbench::editor::story {

/// A place in the content, as people know it.
struct Link {
    Location place;
    /// "Maren: “Go east.”" or "Forest: kill".
    std::string label;
    /// Where it is in the world, if it has a place there.
    std::string level = {};
    std::optional<Vec2> spot = {};
};

/// One condition and action, and where it is written.
struct Script {
    const content::Condition& condition;
    const script::Actions& action;
    Link link;
    /// Null unless it is a trigger's.
    const content::TriggerDef* trigger = nullptr;

    const RecordKey& owner() const { return link.place.key; }
};

using ScriptVisitor = std::function<void(const Script&)>;
using ReferenceVisitor = std::function<void(const RecordKey& from, const RecordKey& to)>;

/// Visits every condition and action in the content, and every field that names a record. It
/// follows the schemas, so a new field or type needs no change here.
void forEachScript(const content::Content& all, const ScriptVisitor& visit,
                   const ReferenceVisitor& visitReference = nullptr);

template <class Def>
RecordKey keyOf(const content::Content& all, content::Ref<Def> record) {
    return {std::string(content::typeName(Def::typeIndex)), all.idOf(record)};
}

/// Whether any of the actions has this verb.
bool does(const script::Actions& actions, script::Verb verb);
/// Whether any of them changes a flag, a quest or an item.
bool movesStory(const script::Actions& actions);
/// Whether any of them gives or takes gold, or gives XP.
bool pays(const script::Actions& actions);

/// The start of a long text, in quotation marks.
std::string excerpt(const std::string& text);

} // namespace playbench::editor::story
