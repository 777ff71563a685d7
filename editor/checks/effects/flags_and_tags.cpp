#include "editor/checks/checks.h"
#include "editor/checks/shared_work.h"
#include "editor/checks/survey/name_index.h"
#include "editor/checks/survey/script_sites.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// What differs between flags and tags.
struct WordKind {
    const char* code;
    Topic names;
    Topic inPlay;
    const char* missing;
    const char* outOfPlay;
};

constexpr WordKind flagWords = {"unset-flag", Topic::Flags, Topic::FlagSet,
                                "Nothing sets the flag ", "No script that can run sets the flag "};
constexpr WordKind tagWords = {"unknown-tag", Topic::Tags, Topic::TagHeld, "Nothing has the tag ",
                               "Nobody in play can have the tag "};

/// A scenario can bring flags of its own, in its action, its cheats and its saved game.
bool mayBeSetByScenario(const Inspection& record, const std::string& flag) {
    const auto flags = record.shared().once("flags " + record.key().name(), [&] {
        static const QRegularExpression name(R"re((?:set_flag\s*:\s*|")([^\s";]+))re");
        std::string text =
            textOf(record.value(), "action") + " " + textOf(record.value(), "saved_game");
        for (const Json& command : listAt(&record.value(), "/input")) {
            text += " " + textAt(&command, "");
        }
        auto found = std::make_shared<std::set<QString>>();
        for (const QRegularExpressionMatch& match :
             name.globalMatch(QString::fromStdString(text))) {
            found->insert(match.captured(1));
        }
        return found;
    });
    return flags->contains(QString::fromStdString(flag));
}

void checkWord(Inspection& record, const ScriptSite& site, const WordKind& kind,
               const script::Mention& word) {
    if (record.holds(about(kind.inPlay, word.id)) ||
        (site.place == ScriptSite::Place::Scenario && kind.names == Topic::Flags &&
         mayBeSetByScenario(record, word.id))) {
        return;
    }
    const NameIndex& known = record.namesIn(about(kind.names));
    if (known.contains(word.id)) {
        // Content that is not in play yet may go by other such content.
        if ((record.modesWhere(appears(record.key())) & projectModes) != 0) {
            record.warning(kind.code, site.pointer, kind.outOfPlay + inQuotes(word.id) + ".");
        }
        return;
    }
    std::string message = kind.missing + inQuotes(word.id) + ".";
    std::optional<Fix> fix;
    if (const auto meant = closestWord(word.id, known.near(word.id))) {
        std::string text = textAt(&record.value(), site.pointer);
        text.replace(word.offset, word.id.size(), *meant);
        message += " Did you mean " + inQuotes(*meant) + "?";
        fix = {"Change to " + *meant, Fix::Kind::Set, record.key(), site.pointer,
               Json(text).dump()};
    }
    record.warning(kind.code, site.pointer, message, fix);
}

void checkWords(Inspection& record, const ScriptSite& site) {
    for (const script::Expression& expression : site.expressions) {
        for (const script::Instruction& step : expression.code) {
            if (const auto question = questionOf(step);
                question == script::Question::Flag || question == script::Question::Tag) {
                checkWord(record, site, question == script::Question::Flag ? flagWords : tagWords,
                          expression.mentions[step.operand]);
            }
        }
    }
    for (const script::Action& action : site.actions) {
        const std::string& flag = action.target.id;
        if (action.verb == script::Verb::ClearFlag) {
            checkWord(record, site, flagWords, action.target);
        } else if (action.verb == script::Verb::SetFlag &&
                   !record.holds(about(Topic::FlagRead, flag))) {
            record.advice(noEffectCode, site.pointer,
                          "No condition or formula reads the flag " + inQuotes(flag) + ".");
        }
    }
}

} // namespace

void checkFlagsAndTags(Inspection& record) {
    forEachSite(record, [&](const ScriptSite& site) { checkWords(record, site); });
}

} // namespace playbench::editor
