#include "editor/project/editing/follow_up.h"
#include "editor/project/editing/scenario_input.h"
#include "editor/project/editing/translation_keys.h"
#include "editor/project/references.h"
#include "editor/project/resolve.h"
#include "editor/schema/fields.h"
#include "runtime/base/id.h"
#include "runtime/content/translation.h"

#include <set>

namespace playbench::editor {
namespace {

/// New names by old ones. An empty new name says that the entry is deleted and that its old name
/// now means another.
using Renames = std::map<std::string, std::string>;

/// What an entry is called, from itself and its position; empty if nothing can name it.
using Naming = std::function<std::string(const Json&, std::size_t)>;

std::string idOrPosition(const Json& entry, std::size_t position) {
    const std::string id = textOf(entry, "id");
    return id.empty() ? std::to_string(position) : id;
}

/// Leaves out names that two entries share, before or after, because their uses could not be told
/// apart again.
Renames renamesIn(const ListEdit& change, const Naming& nameOf) {
    const auto namesIn = [&](const Json& list) {
        std::map<std::string, int> counts;
        for (std::size_t index = 0; index < list.size(); ++index) {
            ++counts[nameOf(list[index], index)];
        }
        return counts;
    };
    const auto before = namesIn(change.before);
    const auto after = namesIn(change.after);
    Renames renames;
    for (std::size_t index = 0; index < change.before.size(); ++index) {
        const std::string was = nameOf(change.before[index], index);
        const auto position = change.positions[index];
        const std::string is = position ? nameOf(change.after[*position], *position) : "";
        const bool follows = position ? !is.empty() && after.at(is) == 1 : after.contains(was);
        if (follows && !was.empty() && was != is && before.at(was) == 1) {
            renames[was] = is;
        }
    }
    return renames;
}

/// A use of a deleted entry gets a name that nothing has, so that the checks report it.
std::string nameForDeleted(const std::string& former) {
    return "deleted_" + former;
}

void followJumps(FollowUp& edit, const ListEdit& change) {
    // "#2" stands for the jump 2, which differs from the id "2".
    const auto byPosition = [](const Json& /*line*/, std::size_t position) {
        return "#" + std::to_string(position);
    };
    Renames renames = renamesIn(change, byPosition);
    renames.merge(renamesIn(change, [&](const Json& line, std::size_t position) {
        const std::string id = textOf(line, "id");
        return id.empty() ? byPosition(line, position) : (id == "end" ? "" : id);
    }));
    const auto follow = [&](Json& row) {
        const Json* next = findChild(row, "next");
        const auto renamed =
            next == nullptr
                ? renames.end()
                : renames.find(next->is_number() ? "#" + next->dump() : textOf(row, "next"));
        if (renamed != renames.end()) {
            const auto& [was, is] = *renamed;
            row["next"] = is.empty()            ? Json(nameForDeleted(next->dump()))
                          : is.starts_with('#') ? Json(std::stoi(is.substr(1)))
                                                : Json(is);
        }
    };
    edit.change(change.list.key, [&](Draft& draft) {
        for (Json& line : *draft.own(change.list.pointer)) {
            follow(line);
            if (line.contains("choices")) {
                std::ranges::for_each(line["choices"], follow);
            }
        }
    });
}

/// The records whose own file may hold a word. It spares reading the fields of all others.
std::vector<RecordPtr> recordsWith(const Project& project, std::string_view word) {
    std::vector<RecordPtr> records = project.allRecords();
    std::erase_if(records, [&](const RecordPtr& record) {
        return !record->isEditable() || !record->bytes ||
               record->bytes->find(word) == std::string::npos;
    });
    return records;
}

void followProgress(FollowUp& edit, const ListEdit& change, const Renames& renames) {
    const auto nameNow = [&](const RecordKey& quest, const std::string& objective) {
        const auto renamed = renames.find(objective);
        if (renamed == renames.end() || std::ranges::count(change.holders, quest) == 0) {
            return objective;
        }
        return renamed->second.empty() ? nameForDeleted(objective) : renamed->second;
    };
    edit.add(renameInCheats(edit.after(), [&](script::Mention& one) {
        one.part = nameNow({one.type, one.id}, one.part);
    }));
    for (const RecordPtr& record : recordsWith(edit.after(), "progress")) {
        std::vector<Reference> uses = referencesIn(edit.after().schemaOf(record->key.type),
                                                   *resolve(edit.after(), record).value);
        std::erase_if(uses, [&](const Reference& use) {
            return nameNow(use.target, use.part) == use.part ||
                   findValue(*record->value, use.pointer) == nullptr;
        });
        // From the back, so that the offsets of those still to do stay right.
        std::ranges::sort(uses, std::greater(), &Reference::offset);
        edit.change(record->key, [&](Draft& draft) {
            for (const Reference& use : uses) {
                auto& script = draft.own(use.pointer)->get_ref<std::string&>();
                script.replace(script.find(use.part, use.offset + use.target.id.size()),
                               use.part.size(), nameNow(use.target, use.part));
            }
        });
    }
}

std::string arrivalName(const Json& entity, std::size_t /*position*/) {
    const Json* kind = findValue(entity, "/role/kind");
    return kind != nullptr && (*kind == "spawn_point" || *kind == "player_start")
               ? textOf(entity, "name")
               : "";
}

void followExits(FollowUp& edit, const ListEdit& change) {
    Renames renames = renamesIn(change, arrivalName);
    if (renames.empty()) {
        return;
    }
    // A spawn point on another layer may have the old or the new name too.
    const Json& level = *edit.after().find(change.list.key)->value;
    const schema::Node& levels = edit.after().schemaOf("levels");
    std::map<std::string, int> arrivals;
    schema::forEachField(levels, level, [&](const schema::Field& field) {
        ++arrivals[arrivalName(field.value, 0)];
    });
    std::erase_if(renames, [&](const auto& rename) {
        return rename.second.empty() || arrivals[rename.first] > 0 || arrivals[rename.second] > 1;
    });
    for (const RecordPtr& record : recordsWith(edit.after(), "\"spawn\"")) {
        edit.change(record->key, [&](Draft& draft) {
            schema::forEachField(levels, *record->value, [&](const schema::Field& field) {
                const auto renamed = renames.find(textOf(field.value, "spawn"));
                const RecordKey leadsTo = {"levels", textOf(field.value, "level")};
                if (renamed != renames.end() && textOf(field.value, "kind") == "exit" &&
                    std::ranges::count(change.holders, leadsTo) != 0) {
                    draft.set(field.pointer + "/spawn", renamed->second);
                }
            });
        });
    }
}

void followTranslations(FollowUp& edit, const ListEdit& change, const Renames& renames) {
    const RecordKey& key = change.list.key;
    const JsonPtr record = resolve(edit.before(), edit.before().find(key)).value;
    const std::string within = content::stringKey({key.type, key.id, record}, change.list.pointer)
                                   .substr(key.type.size() + 1 + key.id.size());
    std::map<std::string, std::string> moves;
    for (const RecordKey& holder : change.holders) {
        const std::string list = holder.type + "/" + holder.id + within;
        for (const auto& [was, is] : renames) {
            moves[childPointer(list, was)] = is.empty() ? "" : childPointer(list, is);
        }
    }
    edit.add(moveStrings(edit.after(), moves));
}

/// `multiply` names fields by paths, such as "waves.2.group_size".
void followFactors(FollowUp& edit, const ListEdit& change) {
    const std::size_t depth = pointerSteps(change.list.pointer).size();
    for (const RecordKey& holder : change.holders) {
        const RecordPtr record = edit.after().find(holder);
        const Json* factors = findChild(*record->value, "multiply");
        if (factors == nullptr || !factors->is_object()) {
            continue;
        }
        Json moved = Json::object();
        for (const auto& factor : factors->items()) {
            const std::string pointer = pointerOfPath(factor.key());
            const std::vector<std::string> steps = pointerSteps(pointer);
            const auto index = pointerIsWithin(pointer, change.list.pointer) && steps.size() > depth
                                   ? stepIndex(steps[depth])
                                   : std::nullopt;
            if (!index || *index >= change.positions.size() || change.positions[*index] == index) {
                moved[factor.key()] = factor.value();
            } else if (const auto position = change.positions[*index]) {
                const std::string rest =
                    pointer.substr(childPointer(change.list.pointer, steps[depth]).size());
                moved[pathOfPointer(childPointer(change.list.pointer, *position) + rest)] =
                    factor.value();
            }
        }
        edit.change(holder, [&](Draft& draft) { draft.set("/multiply", std::move(moved)); });
    }
}

} // namespace

void followNames(FollowUp& edit, const ListEdit& change) {
    const auto& [key, pointer] = change.list;
    Renames renames = renamesIn(change, idOrPosition);
    std::erase_if(renames, [](const auto& rename) {
        return !rename.second.empty() && !isValidId(rename.second);
    });
    if (key.type == "dialogues" && pointer == "/lines") {
        followJumps(edit, change);
    } else if (key.type == "quests" && pointer == "/objectives" && !renames.empty()) {
        followProgress(edit, change, renames);
    } else if (key.type == "levels" && lastStep(pointer) == "entities") {
        followExits(edit, change);
    }
    if (!renames.empty()) {
        followTranslations(edit, change, renames);
    }
    followFactors(edit, change);
}

} // namespace playbench::editor
