#include "editor/checks/checks.h"
#include "editor/checks/formulas/bounds.h"
#include "editor/checks/survey/topics.h"
#include "editor/project/field_values.h"
#include "editor/schema/phrases.h"
#include "editor/schema/scripts.h"
#include "runtime/base/wording.h"

#include <QBitArray>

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
                step.word != static_cast<int>(Variable::Wave) &&
                step.word != static_cast<int>(Variable::Level));
    });
}

/// A formula that reads the run is at fault only if none of these gives it a finite value.
constexpr std::array madeUpValues = {0.0, 0.37, 1.7, 23.0, 1009.0};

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

/// Waves and levels, with both ends.
struct Box {
    int firstWave = 1;
    int lastWave = 1;
    int firstLevel = 1;
    int lastLevel = 1;
};

/// Finds the first wave and level at which a formula is wrong. Bounds settle most boxes whole, and
/// only the rest are halved.
class FaultSearch {
public:
    /// `waves` is null for a formula that does not read the wave.
    FaultSearch(const schema::Node& node, const Expression& expression, const QBitArray* waves,
                std::ptrdiff_t& stepsLeft)
        : node_(node), expression_(expression), waves_(waves), stepsLeft_(stepsLeft),
          readsTheRun_(readsTheRun(expression)) {}

    void search(Box box) {
        while (box.firstWave <= box.lastWave && !isInUse(box.firstWave)) {
            ++box.firstWave;
        }
        if (box.firstWave > box.lastWave || !comesBeforeFault(box.firstWave, box.firstLevel)) {
            return;
        }
        const int waves = box.lastWave - box.firstWave;
        const int levels = box.lastLevel - box.firstLevel;
        if (stepsLeft_ < 0 || (waves + 1) * (levels + 1) <= smallBox) {
            return sample(box);
        }
        if (isSound(box)) {
            return;
        }
        Box rest = box;
        if (waves >= levels) {
            box.lastWave = box.firstWave + waves / 2;
            rest.firstWave = box.lastWave + 1;
        } else {
            box.lastLevel = box.firstLevel + levels / 2;
            rest.firstLevel = box.lastLevel + 1;
        }
        search(box);
        search(rest);
    }

    const std::optional<Sample>& fault() const { return fault_; }
    /// Whether the steps ran out, so that some boxes were tried only at their corners.
    bool isPartial() const { return isPartial_; }

private:
    /// Bounds cost about as much as this many values.
    static constexpr int smallBox = 16;

    bool isInUse(int wave) const { return waves_ == nullptr || waves_->testBit(wave); }

    bool comesBeforeFault(int wave, int level) const {
        return !fault_ || std::pair(wave, level) < std::pair(fault_->wave, fault_->level);
    }

    /// `boundsWith` gives the formula's bounds for a made-up state of the run.
    template <class BoundsWith>
    bool isRight(Sample state, BoundsWith boundsWith) const {
        if (!readsTheRun_) {
            const Bounds bounds = boundsWith(state);
            return bounds.isFinite() && schema::isInRange(node_, bounds.low) &&
                   schema::isInRange(node_, bounds.high);
        }
        return std::ranges::any_of(madeUpValues, [&](double unknown) {
            state.unknown = unknown;
            return boundsWith(state).isFinite();
        });
    }

    bool isSound(const Box& box) {
        return isRight({}, [&](const Sample& state) {
            stepsLeft_ -= smallBox * std::ssize(expression_.code);
            return boundsOf(expression_, {1.0 * box.firstWave, 1.0 * box.lastWave},
                            {1.0 * box.firstLevel, 1.0 * box.lastLevel}, state);
        });
    }

    void sample(const Box& box) {
        const int waves = box.lastWave - box.firstWave;
        const int levels = box.lastLevel - box.firstLevel;
        const bool takesCorners = (waves + 1) * (levels + 1) > smallBox;
        if (takesCorners && isSound(box)) {
            return;
        }
        isPartial_ = isPartial_ || takesCorners;
        const auto valueAt = [&](const Sample& state) {
            stepsLeft_ -= std::ssize(expression_.code);
            const double value = expression_.evaluate(state);
            return Bounds{value, value};
        };
        Sample state;
        for (state.wave = box.firstWave; state.wave <= box.lastWave;
             state.wave += takesCorners ? std::max(waves, 1) : 1) {
            for (state.level = box.firstLevel; state.level <= box.lastLevel;
                 state.level += takesCorners ? std::max(levels, 1) : 1) {
                if (isInUse(state.wave) && comesBeforeFault(state.wave, state.level) &&
                    !isRight(state, valueAt)) {
                    fault_ = state;
                }
            }
        }
    }

    const schema::Node& node_;
    const Expression& expression_;
    const QBitArray* waves_;
    std::ptrdiff_t& stepsLeft_;
    bool readsTheRun_;
    bool isPartial_ = false;
    std::optional<Sample> fault_;
};

void reportFault(Inspection& record, const schema::Field& field, const Expression& expression,
                 const Sample& sample) {
    const double value = expression.evaluate(sample);
    const std::string subject = schema::subjectOf(field.pointer, record.value());
    const std::string where = describeSample(expression, sample);
    if (std::isfinite(value)) {
        record.error("out-of-range", field.pointer,
                     subject + " comes to " + formatNumber(value) + where + ", but must be " +
                         schema::describeMissedRange(field.node, value) + ".");
    } else {
        record.error("not-finite", field.pointer,
                     subject + " has no finite value" + where +
                         ". Look for a division by zero, the root of a negative number or a huge "
                         "power.");
    }
}

class FormulasCheck {
public:
    explicit FormulasCheck(Inspection& record) : record_(record) {
        for (const Json& bracket : listAt(&record.value(), "/brackets")) {
            bracketStarts_.insert(waveAt(&bracket, "/from_wave"));
        }
    }

    void check(const schema::Field& field, const Expression& expression) {
        const QBitArray* waves = expression.reads(Variable::Wave)
                                     ? &record_.wavesOf(wavesInUse(record_.key()))
                                     : nullptr;
        Box box = waves != nullptr ? wavesOfField(field.pointer, *waves) : Box();
        box.lastLevel = expression.reads(Variable::Level) ? highestLevel(record_, field) : 1;
        FaultSearch search(field.node, expression, waves, stepsLeft_);
        search.search(box);
        if (search.fault()) {
            reportFault(record_, field, expression, *search.fault());
        } else if (search.isPartial()) {
            record_.advice("not-proven", field.pointer,
                           "This formula takes too long to try at every wave and level, and was "
                           "tried at some. Play keeps its result within range.");
        }
    }

private:
    static int waveAt(const Json* value, std::string_view pointer) {
        return static_cast<int>(std::clamp<double>(numberAt(value, pointer), 1, limits::waves));
    }

    /// A shop's odds hold within their bracket, and a member's weight once it has joined.
    Box wavesOfField(const std::string& pointer, const QBitArray& waves) const {
        Box box = {.lastWave = static_cast<int>(waves.size()) - 1};
        if (pointer.starts_with("/rules/members/")) {
            box.firstWave = waveAt(&record_.value(), parentPointer(pointer) + "/from_wave");
        } else if (pointer.starts_with("/brackets/") && !bracketStarts_.empty()) {
            const int start =
                waveAt(&record_.value(),
                       childPointer("/brackets", pointerSteps(pointer)[1]) + "/from_wave");
            box.firstWave = start == *bracketStarts_.begin() ? 1 : start;
            if (const auto next = bracketStarts_.upper_bound(start); next != bracketStarts_.end()) {
                box.lastWave = std::min(box.lastWave, *next - 1);
            }
        }
        return box;
    }

    Inspection& record_;
    std::set<int> bracketStarts_;
    /// For all formulas of the record, in instructions, so that any machine gives the same verdict.
    std::ptrdiff_t stepsLeft_ = 20'000'000;
};

} // namespace

void checkFormulaValues(Inspection& record) {
    FormulasCheck formulas(record);
    record.forEachField([&](const schema::Field& field) {
        const auto script = schema::parseScript(field.node, field.value);
        if (!script || !*script) {
            return;
        }
        for (const Expression& expression : (*script)->expressions) {
            if (!record.hasErrorAt(field.pointer)) {
                formulas.check(field, expression);
            }
        }
    });
}

} // namespace playbench::editor
