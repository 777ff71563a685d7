#include "editor/project/evaluate.h"

#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "runtime/base/wording.h"
#include "runtime/content/engine_stats.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

std::optional<double> baseOfStat(const ResolvedProject& project, const std::string& id) {
    const Json* stat = project.valueOf({"stats", id});
    if (const Json* base = stat != nullptr ? findChild(*stat, "base") : nullptr;
        base != nullptr && base->is_number()) {
        return base->get<double>();
    }
    const int index = script::findDeclaration(content::engineStats, id);
    return index < 0 ? std::nullopt : std::optional(content::engineStats.at(index).base);
}

Status checkNames(const ResolvedProject& project, const NamedValues& given) {
    std::vector<std::string> names = script::namesOf(script::variables());
    for (const auto& [name, value] : given) {
        if (std::ranges::count(names, name) == 0 && !baseOfStat(project, name)) {
            std::ranges::move(project.project().idsNear({"stats", name}),
                              std::back_inserter(names));
            return Error{"There is no variable or stat " + inQuotes(name) + "." +
                             didYouMean(name, names),
                         Fault::Usage};
        }
    }
    return Done{};
}

Result<double> evaluate(const ResolvedProject& project, const script::Expression& formula,
                        NamedValues given) {
    given.insert({{"wave", 1}, {"level", 1}});
    script::Bindings bindings;
    for (std::size_t index = 0; index < script::variables().size(); ++index) {
        const std::string name(script::variables()[index].name);
        const auto variable = static_cast<script::Variable>(index);
        if (formula.reads(variable) && !given.contains(name)) {
            return Error{"The formula reads " + inQuotes(name) + ". Give it as " + name + "=VALUE.",
                         Fault::Usage};
        }
        bindings.set(variable, given[name]);
    }
    for (const script::Mention& mention : formula.mentions) {
        if (mention.type != "stats") {
            continue;
        }
        const auto base = baseOfStat(project, mention.id);
        if (!base) {
            return Error{describeMissing(project.project(), {mention.type, mention.id})};
        }
        bindings.setStat(mention.id, given.try_emplace(mention.id, *base).first->second);
    }
    return formula.evaluate(bindings);
}

Error missingField(const RecordKey& key, const Json& record, std::string pointer) {
    while (findValue(record, parentPointer(pointer)) == nullptr) {
        pointer = parentPointer(pointer);
    }
    std::vector<std::string> fields;
    for (const auto& member : findValue(record, parentPointer(pointer))->items()) {
        fields.push_back(member.key());
    }
    const std::string step = lastStep(pointer);
    return {key.name() + " has no field " + inQuotes(pointer.substr(1)) + "." +
                suggestOrList(step, fields),
            Fault::Usage};
}

} // namespace

Result<Json> evaluateField(const ResolvedProject& project, const RecordKey& key,
                           const std::string& pointer, const NamedValues& given) {
    const Resolved* resolved = project.find(key);
    if (resolved == nullptr) {
        return Error{describeMissing(project.project(), key), Fault::Usage};
    }
    if (!resolved->value) {
        return Error{describe(resolved->chain.front()->faults.front())};
    }
    const Json* value = findValue(*resolved->value, pointer);
    if (value == nullptr) {
        return missingField(key, *resolved->value, pointer);
    }
    if (const Status known = checkNames(project, given); !known) {
        return known.error();
    }
    const schema::Node* node =
        schema::nodeAt(project.project().schemaOf(key.type), *resolved->value, pointer);
    const auto script =
        node != nullptr && node->formula ? schema::parseScript(*node, *value) : std::nullopt;
    if (!script) {
        return *value;
    }
    const std::string place = key.file() + ", " + inQuotes(pointer.substr(1)) + ": ";
    const auto number = *script ? evaluate(project, (*script)->expressions.front(), given)
                                : Error{script->error().message};
    if (!number) {
        return Error{place + number.error().message, number.error().fault};
    }
    if (!std::isfinite(*number)) {
        return Error{place + "The formula has no finite value here."};
    }
    return numberJson(*number);
}

} // namespace playbench::editor
