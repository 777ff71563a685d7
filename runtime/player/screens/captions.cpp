#include "runtime/player/screens/captions.h"

#include "runtime/base/wording.h"
#include "runtime/sim/api/source.h"

#include <array>

namespace playbench::player {
namespace {

std::string rounded(double value) {
    return formatNumber(std::round(value * 100) / 100);
}

/// In one pass, so that what is filled in stays as it is.
std::string filledIn(std::string_view text,
                     const std::map<std::string_view, std::string_view>& values) {
    std::string result;
    while (!text.empty()) {
        const auto found = std::ranges::find_if(
            values, [&](const auto& value) { return text.starts_with(value.first); });
        result += found != values.end() ? found->second : text.substr(0, 1);
        text.remove_prefix(found != values.end() ? found->first.size() : 1);
    }
    return result;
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

/// Players need to see tags where they can add up to something.
Line tagLine(const std::vector<std::string>& tags) {
    Line line{{}, palette::accent};
    for (const std::string& tag : tags) {
        line.text += (line.text.empty() ? "" : " · ") + tag;
    }
    return line;
}

std::vector<Line> startingKit(const content::Content& all, const content::CharacterDef& character) {
    std::vector<Line> lines;
    lines.reserve(character.weapons.size());
    for (const auto weapon : character.weapons) {
        lines.push_back({all[weapon].name, palette::gold});
    }
    for (const auto defender : character.defenders) {
        lines.push_back({all[defender].name, palette::gold});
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

Caption captionOf(const content::Content& all, sim::Source source, int level) {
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
        if constexpr (std::is_same_v<Def, content::UpgradeDef>) {
            const double value =
                def.value ? (*def.value)(script::Bindings().set(script::Variable::Level, level))
                          : (def.modifiers.empty() ? level : def.modifiers.front().value * level);
            caption.description = filledIn(def.description, {{"{value}", rounded(value)}});
        }
        if constexpr (std::is_same_v<Def, content::ItemDef>) {
            if (def.heal > 0) {
                caption.effects.push_back(
                    {say(all.project().phrases.heals, rounded(def.heal)), palette::good});
            }
        }
        for (const content::ModifierDef& modifier : def.modifiers) {
            if (all[modifier.stat].display != content::Display::Hidden) {
                caption.effects.push_back(lineOf(all[modifier.stat], modifier));
            }
        }
        if (all.slotCount<content::SynergyDef>() > 0 && !def.tags.empty()) {
            caption.effects.push_back(tagLine(def.tags));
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

std::string say(std::string_view phrase, std::string_view first, std::string_view second) {
    return filledIn(phrase, {{"{1}", first}, {"{2}", second}});
}

std::string say(std::string_view phrase, int first, int second) {
    return say(phrase, std::to_string(first), std::to_string(second));
}

Rgba rarityOf(const content::Content& all, content::Ref<content::ItemDef> item) {
    return all[item].tier ? Rgba::of(all[*all[item].tier].color) : palette::text;
}

Rgba playerColor(int player) {
    constexpr std::array colors = {palette::accent, Rgba{255, 150, 70}, palette::good,
                                   Rgba{220, 130, 255}};
    return colors.at(player);
}

} // namespace playbench::player
