#include "editor/checks/checks.h"
#include "editor/checks/waves_in_use.h"
#include "editor/schema/phrases.h"
#include "editor/schema/scripts.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

using script::Expression;
using script::Operation;
using script::Variable;

/// A wave and a level, and one made-up value for all that only a run can know.
struct Sample final : script::Context {
    int wave = 1;
    int level = 1;
    double unknown = 0;

    double variable(Variable which, script::Subject /*subject*/) const override {
        if (which == Variable::Wave) {
            return wave;
        }
        return which == Variable::Level ? level : unknown;
    }
    double stat(const script::Mention& /*stat*/, script::Subject /*subject*/) const override {
        return unknown;
    }
    bool ask(script::Question /*question*/, const script::Mention& /*about*/,
             script::Subject /*subject*/) const override {
        return unknown > 1;
    }
};

bool readsTheRun(const Expression& expression) {
    return std::ranges::any_of(expression.code, [](const script::Instruction& step) {
        return step.operation == Operation::Stat || step.operation == Operation::Ask ||
               (step.operation == Operation::Variable &&
                step.word > static_cast<int>(Variable::Level));
    });
}

/// A formula that reads the run is at fault only if no state at all gives it a finite value.
bool isEverFinite(const Expression& expression, Sample sample) {
    return std::ranges::any_of(std::array{0.0, 0.37, 1.7, 23.0, 1009.0}, [&](double unknown) {
        sample.unknown = unknown;
        return std::isfinite(expression.evaluate(sample));
    });
}

int highestLevel(const Inspection& record, const schema::Field& field) {
    // A player's level has no maximum, and few runs pass this.
    constexpr int highestPlayerLevel = 100;
    for (const char* key : {"max_level", "max_count", "max_stacks"}) {
        if (const Json* most = findChild(record.value(), key);
            most != nullptr && most->is_number()) {
            return static_cast<int>(std::clamp(most->get<double>(), 1.0, 1000.0));
        }
    }
    return record.key().type == "modes" && field.node.formula ? highestPlayerLevel : 1;
}

std::string describeSample(const Expression& expression, const Sample& sample) {
    std::vector<std::string> parts;
    if (expression.reads(Variable::Wave)) {
        parts.push_back("wave " + std::to_string(sample.wave));
    }
    if (expression.reads(Variable::Level)) {
        parts.push_back("level " + std::to_string(sample.level));
    }
    return parts.empty() ? "" : " at " + listOf(parts, "and");
}

/// Reports the sample's value if it is wrong.
bool judge(Inspection& record, const schema::Field& field, const Expression& expression,
           const Sample& sample, bool dependsOnTheRun) {
    const double value = expression.evaluate(sample);
    const bool isFinite = dependsOnTheRun ? isEverFinite(expression, sample) : std::isfinite(value);
    if (isFinite && (dependsOnTheRun || schema::isInRange(field.node, value))) {
        return true;
    }
    const std::string subject = schema::subjectOf(field.pointer, record.value());
    const std::string where = describeSample(expression, sample);
    if (isFinite) {
        record.error("out-of-range", field.pointer,
                     subject + " comes to " + formatNumber(value) + where + ", but must be " +
                         schema::describeMissedRange(field.node, value) + ".");
    } else {
        record.error("not-finite", field.pointer,
                     subject + " has no finite value" + where +
                         ". Look for a division by zero, the root of a negative number or a huge "
                         "power.");
    }
    return false;
}

void checkExpression(Inspection& record, const schema::Field& field, const Expression& expression,
                     const std::set<int>& waves) {
    const int levels = expression.reads(Variable::Level) ? highestLevel(record, field) : 1;
    const bool dependsOnTheRun = readsTheRun(expression);
    Sample sample;
    for (const int wave : waves) {
        sample.wave = wave;
        for (sample.level = 1; sample.level <= levels; ++sample.level) {
            if (!judge(record, field, expression, sample, dependsOnTheRun)) {
                return;
            }
        }
    }
}

} // namespace

void checkFormulaValues(Inspection& record) {
    const std::set<int> anyWave = {1};
    std::optional<std::set<int>> waves;
    record.forEachField([&](const schema::Field& field) {
        const auto script = schema::parseScript(field.node, field.value);
        if (!script || !*script) {
            return;
        }
        for (const Expression& expression : (*script)->expressions) {
            const bool readsWave = expression.reads(Variable::Wave);
            if (readsWave && !waves) {
                waves = wavesInUse(record);
            }
            if (!record.hasErrorAt(field.pointer)) {
                checkExpression(record, field, expression,
                                readsWave && waves ? withinBracket(record, field.pointer, *waves)
                                                   : anyWave);
            }
        }
    });
}

} // namespace playbench::editor
