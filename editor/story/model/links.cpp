#include "editor/story/model/links.h"

#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/map/area.h"

namespace playbench::editor::story {

namespace {

using content::Content;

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

} // namespace playbench::editor::story
