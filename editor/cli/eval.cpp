#include "editor/cli/command.h"
#include "editor/project/evaluate.h"
#include "runtime/base/wording.h"

#include <QString>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace playbench::editor::cli {
namespace {

Result<NamedValues> parseAssignments(const std::vector<std::string>& assignments) {
    NamedValues values;
    for (const std::string& assignment : assignments) {
        const QString text = QString::fromStdString(assignment);
        bool isNumber = false;
        const double value = text.section('=', 1).toDouble(&isNumber);
        if (!isNumber || !std::isfinite(value)) {
            return Error{"Expected NAME=NUMBER, such as wave=10, not " + inQuotes(assignment) + ".",
                         Fault::Usage};
        }
        values[text.section('=', 0, 0).trimmed().toStdString()] = value;
    }
    return values;
}

/// The errors that make the field's value doubtful: in the field itself, in how it is inherited
/// or scaled, or in the text of a file that it comes from.
std::vector<Diagnostic> errorsBehind(const Analysis& analysis, const RecordKey& key,
                                     const std::string& pointer) {
    std::set<RecordKey> sources;
    if (const Resolved* resolved = analysis.resolved().find(key)) {
        for (const RecordPtr& record : resolved->chain) {
            sources.insert(record->key);
            sources.insert({key.type, record->value ? textOf(*record->value, "extends") : ""});
        }
    }
    std::vector<Diagnostic> errors;
    std::ranges::copy_if(analysis.diagnostics(), std::back_inserter(errors), [&](const auto& one) {
        const bool isOfAValue = one.code == "out-of-range" || one.code == "not-finite";
        return one.severity == Severity::Error && sources.contains(one.record) && !isOfAValue &&
               (pointerIsWithin(pointer, one.pointer) || pointerIsWithin(one.pointer, pointer) ||
                one.pointer == "/extends" || pointerIsWithin(one.pointer, "/multiply"));
    });
    return errors;
}

std::string plainText(const Json& value) {
    if (value.is_number()) {
        return formatNumber(value.get<double>());
    }
    return value.is_string() ? value.get<std::string>() : value.dump(2);
}

class Eval final : public Command {
public:
    std::string name() const override { return "eval"; }
    std::string help() const override { return "Print a field's value, or a formula's result"; }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"RECORD", "TYPE/ID, such as enemies/walker", &record_, true},
                {"FIELD", "Such as max_health or waves.0.group_size", &field_, true},
                {"VALUES", "NAME=VALUE for variables and stats, such as wave=10", &values_}};
    }

    int run(const Output& output) const override {
        const auto given = parseAssignments(values_);
        const auto analysis = given ? analyse(project_) : given.error();
        if (!analysis) {
            return output.fail(analysis.error());
        }
        const RecordKey key = RecordKey::parse(record_);
        const std::string pointer = pointerOfPath(field_);
        if (const auto errors = errorsBehind(*analysis, key, pointer); !errors.empty()) {
            return output.fail({inQuotes(field_) + " has no value until this is put right."},
                               errors);
        }
        const auto value = evaluateField(analysis->resolved(), key, pointer, *given);
        return value ? output.succeed(plainText(*value), *value) : output.fail(value.error());
    }

private:
    std::string project_;
    std::string record_;
    std::string field_;
    std::vector<std::string> values_;
};

} // namespace

std::unique_ptr<Command> evalCommand() {
    return std::make_unique<Eval>();
}

} // namespace playbench::editor::cli
