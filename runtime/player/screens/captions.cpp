#include "runtime/player/screens/captions.h"

#include "runtime/base/wording.h"
#include "runtime/sim/actors/holdings.h"

namespace playbench::player {
namespace {

std::string rounded(double value) {
    return formatNumber(std::round(value * 100) / 100);
}

Line lineOf(const content::StatDef& stat, const content::ModifierDef& modifier) {
    if (modifier.operation == content::Operation::Multiply) {
        return {"×" + rounded(modifier.value) + " " + stat.name,
                modifier.value < 1 ? palette::bad : palette::good};
    }
    const std::string amount = modifier.operation == content::Operation::Percent
                                   ? rounded(modifier.value * 100) + "%"
                                   : statText(stat, modifier.value);
    return {(modifier.value < 0 ? "" : "+") + amount + " " + stat.name,
            modifier.value < 0 ? palette::bad : palette::good};
}

std::vector<Line> startingKit(const content::Content& all, const content::CharacterDef& character) {
    std::vector<Line> lines;
    lines.reserve(character.weapons.size());
    for (const auto weapon : character.weapons) {
        lines.push_back({all[weapon].name, palette::gold});
    }
    for (const auto& [record, number] : character.stats) {
        const content::StatDef& stat = all[record];
        if (stat.display != content::Display::Hidden) {
            lines.push_back({stat.name + " " + statText(stat, number),
                             number < stat.base ? palette::bad : palette::good});
        }
    }
    return lines;
}

} // namespace

Caption captionOf(const content::Content& all, sim::Source source) {
    return sim::visitSource(all, source, [&]<class Def>(const Def& def) {
        Caption caption{def.name, {}, {}, {}};
        if constexpr (requires { def.description; }) {
            caption.description = def.description;
        }
        if constexpr (requires { def.look; }) {
            caption.look = def.look;
        } else if constexpr (requires { def.color; }) {
            caption.look.shape = content::Shape::Ring;
            caption.look.color = def.color;
        }
        if constexpr (std::is_same_v<Def, content::CharacterDef>) {
            caption.effects = startingKit(all, def);
        }
        for (const content::ModifierDef& modifier : def.modifiers) {
            if (all[modifier.stat].display != content::Display::Hidden) {
                caption.effects.push_back(lineOf(all[modifier.stat], modifier));
            }
        }
        return caption;
    });
}

std::string statText(const content::StatDef& stat, double value) {
    return stat.display == content::Display::Percent ? rounded(value * 100) + "%" : rounded(value);
}

std::string clockText(int seconds) {
    return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") +
           std::to_string(seconds % 60);
}

} // namespace playbench::player
