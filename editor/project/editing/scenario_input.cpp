#include "editor/project/editing/scenario_input.h"

#include "editor/project/editing/draft.h"
#include "editor/schema/scripts.h"
#include "runtime/save/command_text.h"

namespace playbench::editor {
namespace {

/// From the last to the first.
std::vector<script::Mention> mentionsOf(const Project& project, const sim::Cheat& cheat) {
    if (cheat.kind == sim::Cheat::Kind::GoToLevel || cheat.kind == sim::Cheat::Kind::SetQuest) {
        return {{cheat.kind == sim::Cheat::Kind::GoToLevel ? "levels" : "quests", cheat.text}};
    }
    const schema::Node* action =
        schema::findProperty(project.schemaOf("scenarios").properties, "action");
    const auto parsed = schema::parseScript(*action, cheat.text);
    std::vector<script::Mention> mentions =
        parsed && *parsed ? (*parsed)->mentions : std::vector<script::Mention>();
    std::ranges::sort(mentions, std::greater(), &script::Mention::offset);
    mentions.erase(std::ranges::unique(mentions, {}, &script::Mention::offset).begin(),
                   mentions.end());
    return mentions;
}

void renameInLine(const Project& project, Json& line,
                  const std::function<void(script::Mention&)>& rename) {
    auto entry = line.is_string() ? save::entryOf(line.get_ref<std::string&>()) : Error();
    auto* cheat =
        entry ? std::get_if<sim::Cheat>(std::get_if<sim::Command>(&entry->action)) : nullptr;
    if (cheat == nullptr) {
        return;
    }
    const std::string former = cheat->text;
    for (const script::Mention& mention : mentionsOf(project, *cheat)) {
        script::Mention renamed = mention;
        rename(renamed);
        cheat->text.replace(cheat->text.find(mention.part, mention.offset + mention.id.size()),
                            mention.part.size(), renamed.part);
        cheat->text.replace(mention.offset, mention.id.size(), renamed.id);
    }
    if (cheat->text != former) {
        line = save::lineOf(*entry);
    }
}

} // namespace

std::vector<Patch> renameInCheats(const Project& project,
                                  const std::function<void(script::Mention&)>& rename) {
    std::vector<Patch> patches;
    for (const RecordPtr& scenario : project.records("scenarios")) {
        const Json* input = scenario->isEditable() ? findChild(*scenario->value, "input") : nullptr;
        if (input == nullptr || !input->is_array()) {
            continue;
        }
        Json lines = *input;
        for (Json& line : lines) {
            renameInLine(project, line, rename);
        }
        if (lines != *input) {
            Draft draft(project, scenario);
            draft.set("/input", std::move(lines));
            patches.push_back(draft.finish());
        }
    }
    return patches;
}

} // namespace playbench::editor
