#include "editor/story/links.h"

#include "runtime/sim/levels/area.h"
#include "runtime/sim/story/story.h"

#include <QString>

namespace playbench::editor::story {

namespace {

using content::Content;
using Visit = std::function<void(const Script&)>;

const content::Condition always;
const script::Actions nothing;

/// "kill slime"
std::string describe(const content::TriggerDef& trigger, const std::string& ownerType) {
    if (trigger.on == script::TriggerEvent::Gain && ownerType == "levels") {
        return "arrival";
    }
    const auto& mentions = trigger.condition.expression.mentions;
    return std::string(script::triggerEvents()[static_cast<std::size_t>(trigger.on)].name) +
           (mentions.size() == 1 ? " " + mentions.front().id : "");
}

template <class Def>
void visitTriggers(const Content& all, const std::string& type, const Visit& visit) {
    for (const auto record : all.all<Def>()) {
        const Def& def = all[record];
        const auto linkTo = [&](const std::string& pointer, std::string_view what) {
            return Link{{{type, all.idOf(record)}, pointer}, def.name + ": " + std::string(what)};
        };
        for (std::size_t index = 0; index < def.triggers.size(); ++index) {
            const content::TriggerDef& trigger = def.triggers[index];
            visit({trigger.condition, trigger.action,
                   linkTo(childPointer("/triggers", index), describe(trigger, type)), &trigger});
        }
        if constexpr (std::is_same_v<Def, content::ItemDef>) {
            visit({def.condition, def.action, linkTo("/action", "used")});
        } else if constexpr (std::is_same_v<Def, content::StatusEffectDef>) {
            visit({always, def.atCap, linkTo("/at_cap", "at the cap")});
        } else if constexpr (std::is_same_v<Def, content::ModeDef>) {
            visit({def.winCondition, nothing, linkTo("/win_condition", "victory")});
        } else if constexpr (std::is_same_v<Def, content::EnemyDef>) {
            for (std::size_t index = 0; index < def.moves.size(); ++index) {
                visit({always, def.moves[index].action,
                       linkTo(childPointer("/moves", index), "attack")});
            }
            for (std::size_t index = 0; index < def.phases.size(); ++index) {
                visit({always, def.phases[index].action,
                       linkTo(childPointer("/phases", index), "phase")});
            }
        }
    }
}

void visitDialogues(const Content& all, const Visit& visit) {
    for (const auto record : all.all<content::DialogueDef>()) {
        const content::DialogueDef& dialogue = all[record];
        const auto visitOne = [&](const auto& said, const std::string& pointer) {
            if (!said.condition.isEmpty || !said.action.empty()) {
                visit({said.condition,
                       said.action,
                       {{{"dialogues", all.idOf(record)}, pointer},
                        (dialogue.speaker.empty() ? all.idOf(record) : dialogue.speaker) + ": " +
                            excerpt(said.text)}});
            }
        };
        for (std::size_t line = 0; line < dialogue.lines.size(); ++line) {
            const std::string pointer = childPointer("/lines", line);
            visitOne(dialogue.lines[line], pointer);
            for (std::size_t choice = 0; choice < dialogue.lines[line].choices.size(); ++choice) {
                visitOne(dialogue.lines[line].choices[choice],
                         childPointer(pointer + "/choices", choice));
            }
        }
    }
}

void visitEntities(const Content& all,
                   const std::function<void(const content::EntityDef&, const Link&)>& visit) {
    for (const auto level : all.all<content::LevelDef>()) {
        forEachPlaced(all[level], [&](const content::EntityDef& entity,
                                      const std::string& pointer) {
            visit(entity, {{{"levels", all.idOf(level)}, pointer},
                           all[level].name + ": " + (entity.name.empty() ? "an area" : entity.name),
                           all.idOf(level),
                           sim::Area::of(entity).centre()});
        });
    }
}

} // namespace

std::vector<QuestLinks> linksOfQuests(const Content& all) {
    std::vector<QuestLinks> links(all.slotCount<content::QuestDef>());
    for (const auto quest : all.all<content::QuestDef>()) {
        links[quest.slot].advancers.resize(all[quest].objectives.size());
    }
    std::map<RecordKey, Link> whereabouts;
    visitEntities(all, [&](const content::EntityDef& entity, Link link) {
        if (std::holds_alternative<content::PlayerStartDef>(entity.role) ||
            std::holds_alternative<content::SpawnPointDef>(entity.role)) {
            whereabouts.emplace(link.place.key, link);
        }
        if (const auto* role = std::get_if<content::NpcRoleDef>(&entity.role)) {
            *link.spot += Vec2{0, static_cast<float>(all[role->npc].radius) + 16};
            whereabouts.emplace(RecordKey{"npcs", all.idOf(role->npc)}, link);
            if (const auto dialogue = all[role->npc].dialogue) {
                whereabouts.emplace(RecordKey{"dialogues", all.idOf(*dialogue)}, link);
            }
        }
    });
    const auto located = [&](Link link) {
        if (const auto found = whereabouts.find(link.place.key);
            found != whereabouts.end() && !link.spot) {
            link.level = found->second.level;
            link.spot = found->second.spot;
        }
        return link;
    };
    for (const auto npc : all.all<content::NpcDef>()) {
        if (all[npc].quest) {
            links[all[npc].quest->slot].starters.push_back(
                located({{{"npcs", all.idOf(npc)}, "/quest"}, all[npc].name}));
        }
    }
    forEachScript(all, [&](const Script& script) {
        const script::Expression& test = script.condition.expression;
        for (std::size_t index = 0; index < test.code.size(); ++index) {
            const script::Instruction& step = test.code[index];
            if (step.operation == script::Operation::Ask &&
                step.word == static_cast<int>(script::Question::QuestComplete) &&
                (index + 1 == test.code.size() ||
                 test.code[index + 1].operation != script::Operation::Not)) {
                links[test.mentions[step.operand].slot].unlocked.push_back(script.link);
            }
        }

        for (const script::Action& action : script.action) {
            if (action.verb == script::Verb::StartQuest) {
                links[action.target.slot].starters.push_back(located(script.link));
            }
            for (std::size_t index = 0; action.verb == script::Verb::Progress &&
                                        index < links[action.target.slot].advancers.size();
                 ++index) {
                if (sim::objectiveName(all[content::Ref<content::QuestDef>{action.target.slot}],
                                       index) == action.target.part) {
                    links[action.target.slot].advancers[index].push_back(located(script.link));
                }
            }
        }
    });
    return links;
}

void forEachScript(const Content& all, const Visit& visit) {
    visitDialogues(all, visit);
    visitEntities(all, [&](const content::EntityDef& entity, const Link& link) {
        std::visit(
            [&](const auto& role) {
                if constexpr (requires { role.action; }) {
                    visit({role.condition, role.action, link});
                } else if constexpr (requires { role.condition; }) {
                    visit({role.condition, nothing, link});
                }
            },
            entity.role);
    });
    visitTriggers<content::LevelDef>(all, "levels", visit);
    visitTriggers<content::ModeDef>(all, "modes", visit);
    visitTriggers<content::CharacterDef>(all, "characters", visit);
    visitTriggers<content::EnemyDef>(all, "enemies", visit);
    visitTriggers<content::EliteDef>(all, "elites", visit);
    visitTriggers<content::WeaponDef>(all, "weapons", visit);
    visitTriggers<content::UpgradeDef>(all, "upgrades", visit);
    visitTriggers<content::ItemDef>(all, "items", visit);
    visitTriggers<content::StatusEffectDef>(all, "status_effects", visit);
}

void forEachPlaced(
    const content::LevelDef& level,
    const std::function<void(const content::EntityDef&, const std::string&)>& visit) {
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const auto* layer = std::get_if<content::EntitiesDef>(&level.layers[index]);
        for (std::size_t entry = 0; layer != nullptr && entry < layer->entities.size(); ++entry) {
            visit(layer->entities[entry],
                  childPointer(childPointer("/layers", index) + "/entities", entry));
        }
    }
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
