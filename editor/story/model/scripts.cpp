#include "editor/story/model/scripts.h"

#include "runtime/content/definition_fields.h"
#include "runtime/sim/api/map/area.h"

#include <QString>

namespace playbench::editor::story {

namespace {

const content::Condition always;
const script::Actions nothing;

struct IgnoreField {
    void operator()(const char* /*key*/, const auto& /*value*/) const {}
};

template <class Value>
concept HasFields = requires(const Value& value) { content::forEachField(value, IgnoreField()); };

/// "kill slime"
std::string describeTrigger(const content::TriggerDef& trigger, const std::string& ownerType) {
    if (trigger.on == script::TriggerEvent::Gain && ownerType == "levels") {
        return "arrival";
    }
    const auto& mentions = trigger.condition.expression.mentions;
    return std::string(script::triggerEvents()[static_cast<std::size_t>(trigger.on)].name) +
           (mentions.size() == 1 ? " " + mentions.front().id : "");
}

std::string describeField(const std::string& key) {
    static const std::map<std::string, std::string> names = {
        {"action", "used"},           {"at_cap", "at the cap"},     {"condition", "on offer"},
        {"win_condition", "victory"}, {"lose_condition", "defeat"}, {"moves", "attack"},
        {"phases", "phase"}};
    const auto found = names.find(key);
    return found != names.end() ? found->second : key;
}

/// Goes through all the fields of records.
class ScriptWalk {
public:
    ScriptWalk(const content::Content& all, const ScriptVisitor& visit,
               const ReferenceVisitor& visitReference)
        : all_(all), visit_(visit), visitReference_(visitReference) {}

    template <class Def>
    void walkRecords(content::Ref<Def> /*type*/) {
        for (const auto record : all_.all<Def>()) {
            const Def& def = all_[record];
            owner_ = keyOf(all_, record);
            name_ = owner_.id;
            if constexpr (requires { def.name; }) {
                name_ = def.name;
            } else if constexpr (requires { def.speaker; }) {
                name_ = def.speaker.empty() ? name_ : def.speaker;
            }
            walkFields(def, nullptr, nullptr);
        }
    }

private:
    /// Leaves out two fields, which have been visited as one script.
    void walkFields(const auto& def, const void* condition, const void* action) {
        content::forEachField(def, [&](const char* key, const auto& field) {
            if (&field != condition && &field != action) {
                path_.emplace_back(key);
                walk(field);
                path_.pop_back();
            }
        });
    }

    template <class Part>
    void walk(const Part& part) {
        if constexpr (HasFields<Part>) {
            const content::Condition* condition = &always;
            const script::Actions* action = &nothing;
            if constexpr (requires { part.condition; }) {
                condition = &part.condition;
            }
            if constexpr (requires { part.action; }) {
                action = &part.action;
            }
            if constexpr (std::is_same_v<Part, content::EntityDef>) {
                entity_ = &part;
            }
            if (!condition->isEmpty || !action->empty()) {
                visit_(scriptOf(part, *condition, *action));
            }
            walkFields(part, condition, action);
        }
    }

    void walk(const content::Condition& condition) {
        if (!condition.isEmpty) {
            visit_({condition, nothing, linkTo(describeField(path_.back()))});
        }
    }

    void walk(const script::Actions& actions) {
        if (!actions.empty()) {
            visit_({always, actions, linkTo(describeField(path_.back()))});
        }
    }

    template <class Def>
    void walk(const content::Ref<Def>& record) {
        if (record && visitReference_) {
            visitReference_(owner_, keyOf(all_, record));
        }
    }

    template <class Def, class Number>
    void walk(const content::NumberById<Def, Number>& entry) {
        walk(entry.record);
    }

    template <class Value>
    void walk(const std::optional<Value>& value) {
        if (value) {
            walk(*value);
        }
    }

    template <class... Kinds>
    void walk(const std::variant<Kinds...>& value) {
        std::visit([this](const auto& kind) { this->walk(kind); }, value);
    }

    template <class Value>
    void walk(const std::vector<Value>& list) {
        for (std::size_t index = 0; index < list.size(); ++index) {
            path_.push_back(std::to_string(index));
            walk(list[index]);
            path_.pop_back();
        }
    }

    template <class Part>
    Script scriptOf(const Part& part, const content::Condition& condition,
                    const script::Actions& action) const {
        if constexpr (std::is_same_v<Part, content::TriggerDef>) {
            return {condition, action, linkTo(describeTrigger(part, owner_.type)), &part};
        } else if constexpr (requires { part.text; }) {
            return {condition, action, linkTo(excerpt(part.text))};
        } else {
            return {condition, action,
                    path_.back() == "role" ? linkToEntity() : linkTo(describeField(path_.front()))};
        }
    }

    Link linkTo(const std::string& what) const {
        Link link = {{owner_}, name_ + ": " + what};
        for (const std::string& step : path_) {
            link.place.pointer += "/" + step;
        }
        return link;
    }

    Link linkToEntity() const {
        Link link = linkTo(entity_->name.empty() ? "an area" : entity_->name);
        link.place.pointer.erase(link.place.pointer.rfind('/'));
        link.level = owner_.id;
        link.spot = sim::Area::of(*entity_).centre();
        return link;
    }

    const content::Content& all_;
    const ScriptVisitor& visit_;
    const ReferenceVisitor& visitReference_;
    RecordKey owner_;
    std::string name_;
    std::vector<std::string> path_;
    const content::EntityDef* entity_ = nullptr;
};

} // namespace

void forEachScript(const content::Content& all, const ScriptVisitor& visit,
                   const ReferenceVisitor& visitReference) {
    ScriptWalk walk(all, visit, visitReference);
    // Dialogues and levels come first, as the places that a list of links should begin with.
    walk.walkRecords(content::Ref<content::DialogueDef>());
    walk.walkRecords(content::Ref<content::LevelDef>());
    content::forEachRecordType([&]<class Def>(content::Ref<Def> type) {
        if constexpr (!std::is_same_v<Def, content::DialogueDef> &&
                      !std::is_same_v<Def, content::LevelDef> &&
                      !std::is_same_v<Def, content::ScenarioDef>) {
            walk.walkRecords(type);
        }
    });
}

bool does(const script::Actions& actions, script::Verb verb) {
    return std::ranges::find(actions, verb, &script::Action::verb) != actions.end();
}

bool movesStory(const script::Actions& actions) {
    using enum script::Verb;
    return std::ranges::any_of(
        std::array{SetFlag, ClearFlag, StartQuest, Progress, GiveItem, TakeItem},
        [&](script::Verb verb) { return does(actions, verb); });
}

bool pays(const script::Actions& actions) {
    using enum script::Verb;
    return does(actions, GiveGold) || does(actions, TakeGold) || does(actions, GiveXp);
}

std::string excerpt(const std::string& text) {
    constexpr int longest = 48;
    const QString whole = QString::fromStdString(text).simplified();
    return "“" +
           (whole.size() > longest ? whole.left(longest - 1).trimmed() + "…" : whole)
               .toStdString() +
           "”";
}

} // namespace playbench::editor::story
