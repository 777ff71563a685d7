#include "editor/dialogue/completion.h"

#include "editor/project/field_values.h"
#include "runtime/script/vocabulary.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace playbench::editor::dialogue {

namespace {

using script::Argument;

void add(std::vector<Completion>& list, std::string_view text, std::string_view help) {
    list.push_back(
        {QString::fromUtf8(QByteArrayView(text)), QString::fromUtf8(QByteArrayView(help))});
}

void addWords(std::vector<Completion>& list, const std::vector<script::Declaration>& words) {
    for (const script::Declaration& word : words) {
        const bool takesColon =
            word.argument != Argument::None && word.argument != Argument::OptionalFormula;
        add(list, std::string(word.name) + (takesColon ? ":" : ""), word.help);
    }
}

void addArguments(std::vector<Completion>& list, const ResolvedProject& project,
                  const script::Declaration& word, const std::set<std::string>& flags) {
    for (const std::string& flag :
         word.argument == Argument::Word ? flags : std::set<std::string>()) {
        add(list, flag, "");
    }
    for (const RecordPtr& record : project.project().records(word.recordType)) {
        const Json* value = project.valueOf(record->key);
        if (word.argument == Argument::Record) {
            add(list, record->key.id, textAt(value, "/name") + textAt(value, "/title"));
            continue;
        }
        const Json& objectives = listAt(value, "/objectives");
        for (std::size_t index = 0; index < objectives.size(); ++index) {
            const std::string id = textOf(objectives[index], "id");
            add(list, record->key.id + "." + (id.empty() ? std::to_string(index) : id),
                textOf(objectives[index], "description"));
        }
    }
}

const script::Declaration* declarationOf(const QString& name) {
    for (const auto* words : {&script::verbs(), &script::questions()}) {
        if (const int index = script::findDeclaration(*words, name.toStdString()); index >= 0) {
            return &(*words)[index];
        }
    }
    return nullptr;
}

} // namespace

Completions completeScript(const ResolvedProject& project, const QString& before, bool isAction,
                           const std::set<std::string>& flags) {
    static const QRegularExpression argument(R"((\w+):\s*([\w.-]*)\z)");
    static const QRegularExpression name(R"(\w*\z)");
    static const QRegularExpression atVerb(R"((\A|;)\s*((self|other)\.)?\w*\z)");
    const QRegularExpressionMatch afterColon = argument.match(before);
    const script::Declaration* word =
        afterColon.hasMatch() ? declarationOf(afterColon.captured(1)) : nullptr;
    Completions found = {name.match(before).capturedStart(), {}};
    if (word != nullptr && script::isName(word->argument)) {
        found.start = afterColon.capturedStart(2);
        addArguments(found.list, project, *word, flags);
    } else if (isAction && atVerb.match(before).hasMatch()) {
        addWords(found.list, script::verbs());
    } else if (found.start < before.size() || !isAction) {
        if (!isAction) {
            addWords(found.list, script::questions());
            for (const char* joint : {"and ", "or ", "not "}) {
                add(found.list, joint, "");
            }
        }
        addWords(found.list, script::variables());
    }
    const QString typed = before.mid(found.start);
    std::erase_if(found.list, [&](const Completion& one) {
        return !one.text.contains(typed, Qt::CaseInsensitive);
    });
    std::ranges::stable_partition(found.list, [&](const Completion& one) {
        return one.text.startsWith(typed, Qt::CaseInsensitive);
    });
    if (std::ranges::count(found.list, typed, &Completion::text) != 0) {
        found.list.clear();
    }
    return found;
}

} // namespace playbench::editor::dialogue
