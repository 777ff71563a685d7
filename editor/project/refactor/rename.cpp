#include "editor/project/refactor/rename.h"

#include "editor/project/editing/draft.h"
#include "editor/project/editing/scenario_input.h"
#include "editor/project/editing/translation_keys.h"
#include "editor/project/link_files.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <ranges>

namespace playbench::editor {
namespace {

/// Points the references of one record at another id.
class Redirection {
public:
    Redirection(const ResolvedProject& project, std::set<RecordKey> from, RecordKey to)
        : project_(project), from_(std::move(from)), to_(std::move(to)) {}

    /// Covers the records that are redirected from only if they `stay`.
    Edit apply(const std::string& label, bool stay) const {
        if (const Status readable = checkUnreadFiles(); !readable) {
            return readable.error();
        }
        std::set<Location> unique;
        for (const RecordKey& key : from_) {
            for (const RecordKey& user : project_.usersOf(key)) {
                if (stay || !from_.contains(user)) {
                    unique.insert({user});
                }
            }
        }
        const std::vector<Location> users(unique.begin(), unique.end());
        Edit edit =
            editPlaces(project_.project(), users, label, [&](Draft& draft, std::size_t index) {
                return rewrite(draft, users[index].key);
            });
        if (edit) {
            edit->append(
                renameInCheats(project_.project().with(edit->patches), [&](script::Mention& one) {
                    one.id = from_.contains({one.type, one.id}) ? to_.id : one.id;
                }));
        }
        return edit;
    }

private:
    /// The index knows nothing of a file that does not parse.
    Status checkUnreadFiles() const {
        for (const RecordPtr& record : project_.project().allRecords()) {
            for (const RecordKey& key : record->value ? std::set<RecordKey>() : from_) {
                if (!from_.contains(record->key) &&
                    record->bytes.value_or("").find(key.id) != std::string::npos) {
                    return Error{record->key.file() + " may name " + inQuotes(key.id) +
                                 ", and must be repaired first."};
                }
            }
        }
        return Done{};
    }

    Status rewrite(Draft& draft, const RecordKey& user) const {
        // From the back, so that removing an entry or renaming a key moves nothing that is left to
        // do.
        std::map<std::vector<std::string>, std::vector<const Reference*>, std::greater<>> places;
        for (const Reference& reference : project_.referencesFrom(user)) {
            if (from_.contains(reference.target) && isOwn(user, reference.pointer)) {
                places[pointerSteps(reference.pointer)].push_back(&reference);
            }
        }
        std::set<std::string> lists;
        for (const auto& [steps, references] : places) {
            const std::string& pointer = references.front()->pointer;
            const auto has = [&](Reference::Place place) {
                return std::ranges::count(references, place, &Reference::place) != 0;
            };
            if (Status done =
                    has(Reference::Place::Script) ? rewriteScript(draft, {user, pointer}) : Done{};
                !done) {
                return done;
            }
            if (has(Reference::Place::Value)) {
                rewriteValue(draft, {user, pointer});
                lists.insert(parentPointer(pointer));
            }
            if (has(Reference::Place::Key)) {
                rewriteKey(draft, pointer);
            }
        }
        for (const std::string& list : lists) {
            removeRepeats(draft, list);
        }
        rewriteFactors(draft, user);
        return Done{};
    }

    /// Whether this record has to change: it says so itself, or no record above it can. A default
    /// that names the id has to be written out.
    bool isOwn(const RecordKey& user, const std::string& pointer) const {
        const auto& chain = project_.find(user)->chain;
        if (findValue(*chain.front()->value, pointer) != nullptr || chain.size() < 2) {
            return true;
        }
        const Json& base = *project_.valueOf(chain[1]->key);
        const Json* around = findValue(*chain.front()->value, parentPointer(pointer));
        return findValue(base, pointer) == nullptr || (around != nullptr && around->is_array());
    }

    void rewriteValue(Draft& draft, const Location& place) const {
        const Resolved* target = project_.find(to_);
        const auto leadsBack = [&](const RecordPtr& base) { return base->key == place.key; };
        if (place.pointer == "/extends" && target != nullptr &&
            std::ranges::any_of(target->chain, leadsBack)) {
            // It cannot extend itself, so it takes over what it inherited.
            takeOverBase(draft, place.key);
        } else {
            draft.set(place.pointer, to_.id);
        }
    }

    void takeOverBase(Draft& draft, const RecordKey& key) const {
        const Project& project = project_.project();
        const schema::Node& root = project.schemaOf(key.type);
        draft.value() = standingAlone(project, makeRecord(key, root, draft.value()));
        for (const Reference& reference : referencesIn(root, draft.value())) {
            if (from_.contains(reference.target) && reference.place == Reference::Place::Value) {
                draft.set(reference.pointer, to_.id);
            } else if (from_.contains(reference.target) &&
                       reference.place == Reference::Place::Script) {
                std::ignore = rewriteScript(draft, {key, reference.pointer});
            }
        }
    }

    void rewriteKey(Draft& draft, const std::string& pointer) const {
        Json& map = *draft.own(parentPointer(pointer));
        const Json moved = map.value(lastStep(pointer), Json());
        map.erase(lastStep(pointer));
        if (const auto [entry, isNew] = map.emplace(to_.id, moved);
            !isNew && entry->is_number() && moved.is_number()) {
            *entry = numberJson(entry->get<double>() + moved.get<double>());
        }
    }

    std::vector<script::Mention> mentionsIn(const schema::Node& node, const Json& text) const {
        const auto parsed = schema::parseScript(node, text);
        std::vector<script::Mention> mentions =
            parsed && *parsed ? (*parsed)->mentions : std::vector<script::Mention>();
        std::erase_if(mentions, [&](const script::Mention& one) { return one.type != to_.type; });
        std::ranges::sort(mentions, std::greater(), &script::Mention::offset);
        mentions.erase(std::ranges::unique(mentions, {}, &script::Mention::offset).begin(),
                       mentions.end());
        return mentions;
    }

    Status rewriteScript(Draft& draft, const Location& place) const {
        const schema::Node* node = draft.nodeAt(place.pointer);
        const Json* old = draft.valueAt(place.pointer);
        if (node == nullptr || old == nullptr || !old->is_string()) {
            return Done{};
        }
        std::string text = old->get<std::string>();
        const auto mentions = mentionsIn(*node, *old);
        std::vector<std::string> expected;
        for (const script::Mention& mention : mentions) {
            expected.push_back(from_.contains({mention.type, mention.id}) ? to_.id : mention.id);
            text.replace(mention.offset, mention.id.size(), expected.back());
        }
        if (!std::ranges::equal(mentionsIn(*node, text), expected, {}, &script::Mention::id)) {
            return Error{inQuotes(to_.id) + " would mean something else in the script at " +
                         pathOfPointer(place.pointer) + " of " + place.key.name() +
                         ". Choose another id."};
        }
        draft.set(place.pointer, text);
        return Done{};
    }

    void removeRepeats(Draft& draft, const std::string& pointer) const {
        const schema::Node* node = draft.nodeAt(pointer);
        if (Json* list = node != nullptr && node->uniqueItems ? draft.own(pointer) : nullptr;
            list != nullptr && list->is_array()) {
            bool isSeen = false;
            std::erase_if(list->get_ref<Json::array_t&>(), [&](const Json& entry) {
                return entry == to_.id && std::exchange(isSeen, true);
            });
        }
    }

    /// `multiply` names fields by paths, which may lead through a map's key.
    void rewriteFactors(Draft& draft, const RecordKey& user) const {
        const auto factors = draft.value().find("multiply");
        if (factors == draft.value().end() || !factors->is_object()) {
            return;
        }
        for (const Reference& reference : project_.referencesFrom(user)) {
            const Json old =
                reference.place == Reference::Place::Key && from_.contains(reference.target)
                    ? *factors
                    : Json::object();
            for (const auto& factor : old.items()) {
                if (const std::string pointer = pointerOfPath(factor.key());
                    pointerIsWithin(pointer, reference.pointer)) {
                    factors->erase(factor.key());
                    factors->emplace(
                        pathOfPointer(childPointer(parentPointer(reference.pointer), to_.id) +
                                      pointer.substr(reference.pointer.size())),
                        factor.value());
                }
            }
        }
    }

    const ResolvedProject& project_;
    std::set<RecordKey> from_;
    RecordKey to_;
};

Status checkRename(const Project& project, const RecordKey& key, const RecordKey& renamed) {
    const auto gone = deleteRecord(project, key);
    if (!gone || key.isSchema() || isLink(key)) {
        return project.find(key) && (key == RecordKey::project() || key.isSchema() || isLink(key))
                   ? Error{key.file() + " has no id to change."}
                   : gone.error();
    }
    if (isBuiltIn(key) || isBuiltIn(renamed)) {
        return Error{"The engine reads the stat " + inQuotes(isBuiltIn(key) ? key.id : renamed.id) +
                     " by that name, so a rename would change the game."};
    }
    if (renamed == key) {
        return Error{"It has that id already."};
    }
    return checkNewKey(project.with(gone->patches), renamed);
}

} // namespace

Edit renameRecord(const ResolvedProject& project, const RecordKey& key, const std::string& id) {
    const RecordKey renamed = {key.type, id};
    if (const Status allowed = checkRename(project.project(), key, renamed); !allowed) {
        return allowed.error();
    }
    Edit users = Redirection(project, {key}, renamed).apply("rename " + key.id + " to " + id, true);
    if (!users) {
        return users;
    }
    const RecordPtr old = project.project().find(key);
    const auto own = std::ranges::find(users->patches, key, &Patch::key);
    const RecordPtr moved =
        readRecord(renamed, (own != users->patches.end() ? own->after : old)->bytes.value_or(""));
    ChangeSet changes{users->label, {{renamed, nullptr, moved}}};
    changes.append(users->patches);
    changes.append({{key, old, nullptr}});
    changes.append(
        moveStrings(project.project().with(changes.patches), {{key.name(), renamed.name()}}));
    changes.append(noteRenameInLinks(project.project(), key, id));
    return changes;
}

Edit deleteAll(const Project& project, const std::vector<RecordKey>& keys,
               const std::string& label) {
    ChangeSet changes{label, {}};
    for (const RecordKey& key : keys) {
        Edit gone = deleteRecord(project, key);
        if (!gone) {
            return gone;
        }
        changes.patches.push_back(gone->patches.front());
    }
    return changes;
}

Edit deleteRecords(const ResolvedProject& project, const std::vector<RecordKey>& keys,
                   const std::string& replacement) {
    Edit changes = deleteAll(
        project.project(), keys,
        "delete " + (keys.size() == 1 ? keys.front().id : countOf(keys.size(), "record")));
    if (!changes || replacement.empty() || keys.empty()) {
        return changes;
    }
    const RecordKey heir = {keys.front().type, replacement};
    if (std::ranges::count(keys, heir) != 0) {
        return Error{inQuotes(replacement) + " is being deleted."};
    }
    if (!project.project().find(heir) && !isBuiltIn(heir)) {
        return Error{describeMissing(project.project(), heir)};
    }
    Edit users = Redirection(project, {keys.begin(), keys.end()}, heir).apply("", false);
    if (!users) {
        return users;
    }
    changes->append(users->patches);
    return changes;
}

std::vector<Location> usesOf(const ResolvedProject& project, const RecordKey& key) {
    std::vector<Location> uses;
    std::set<Location> seen;
    for (const RecordKey& user : project.usersOf(key)) {
        const auto& chain = project.find(user)->chain;
        for (const Reference& reference : project.referencesBetween(user, key)) {
            const auto supplier = std::ranges::find_if(chain, [&](const RecordPtr& record) {
                return findValue(*record->value, reference.pointer) != nullptr;
            });
            const Location use = {supplier != chain.end() ? (*supplier)->key : user,
                                  reference.pointer};
            if (seen.insert(use).second) {
                uses.push_back(use);
            }
        }
    }
    return uses;
}

} // namespace playbench::editor
