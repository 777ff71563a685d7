#include "editor/checks/checks.h"
#include "editor/checks/shared_work.h"
#include "editor/checks/survey/name_index.h"
#include "editor/checks/survey/topics.h"
#include "editor/schema/fields.h"
#include "editor/schema/phrases.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"
#include "runtime/script/parser.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// What `work` says of a missing record. Many references may miss the same one.
template <class Work>
auto onceForMissing(Inspection& record, const std::string& what, const RecordKey& target,
                    Work work) {
    // The answer depends on the type's ids, which this notes.
    record.recordCount(target.type);
    return record.shared().once(what + " " + target.name(), work);
}

/// A bare name in a script may be meant as a stat or as a variable.
std::string describeUnknownName(Inspection& record, const Reference& reference) {
    const schema::Node* node = schema::nodeAt(record.schema(), record.value(), reference.pointer);
    const script::Scope scope = node != nullptr && node->formula ? script::Scope{*node->formula}
                                                                 : script::Scope::everything();
    std::vector<std::string> names = scope.variableNames();
    std::ranges::move(record.idsNear(reference.target), std::back_inserter(names));
    return "There is no variable or stat " + inQuotes(reference.target.id) + "." +
           didYouMean(reference.target.id, names);
}

std::string describeDangling(Inspection& record, const Reference& reference) {
    const RecordKey& target = reference.target;
    if (target.id.empty() && reference.place == Reference::Place::Value) {
        return schema::subjectOf(reference.pointer, record.value()) + " is empty. It needs the " +
               record.singular(target.type) + "'s id.";
    }
    if (reference.place == Reference::Place::Script && target.type == "stats") {
        return describeUnknownName(record, reference);
    }
    return onceForMissing(record, "missing", target,
                          [&] { return record.describeMissing(target, builtInIds(target.type)); });
}

std::optional<Fix> fixFor(Inspection& record, const Reference& reference) {
    const RecordKey& target = reference.target;
    if (reference.place == Reference::Place::Script && target.type == "stats") {
        return std::nullopt;
    }
    const auto meant = onceForMissing(
        record, "closest", target, [&] { return closestWord(target.id, record.idsNear(target)); });
    if (!meant) {
        const Fix create = {"Create the " + record.singular(target.type) + " " + target.id,
                            Fix::Kind::CreateRecord, target};
        const bool canExist = isValidId(target.id) && record.catalog().find(target.type) != nullptr;
        return canExist ? std::optional(create) : std::nullopt;
    }
    const std::string label = "Change to " + *meant;
    if (reference.place == Reference::Place::Key) {
        return Fix{label, Fix::Kind::Rename, record.key(), reference.pointer, *meant};
    }
    std::string text = findValue(record.value(), reference.pointer)->get<std::string>();
    text.replace(reference.offset, reference.target.id.size(), *meant);
    return Fix{label, Fix::Kind::Set, record.key(), reference.pointer, Json(text).dump()};
}

void checkObjective(Inspection& record, const Reference& reference) {
    const NameIndex& ids = record.namesIn(about(Topic::Objectives, reference.target));
    if (ids.contains(reference.part)) {
        return;
    }
    const Json* quest = record.valueOf(reference.target);
    if (const Json* list = quest != nullptr ? findChild(*quest, "objectives") : nullptr;
        list != nullptr && list->is_array()) {
        record.error("unknown-reference", reference.pointer,
                     "The quest " + inQuotes(reference.target.id) + " has no objective " +
                         inQuotes(reference.part) + "." +
                         suggestOrList(reference.part, ids.near(reference.part)));
    }
}

} // namespace

void checkReferences(Inspection& record) {
    for (const Reference& reference : record.references()) {
        const bool exists = record.exists(reference.target) ||
                            (reference.pointer != "/extends" && isBuiltIn(reference.target));
        if (!exists) {
            record.report({.code = "unknown-reference",
                           .message = describeDangling(record, reference),
                           .pointer = reference.pointer,
                           .inKey = reference.place == Reference::Place::Key,
                           .fix = fixFor(record, reference)});
        } else if (!reference.part.empty()) {
            checkObjective(record, reference);
        }
    }
}

} // namespace playbench::editor
