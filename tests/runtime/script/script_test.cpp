#include "runtime/script/parser.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace playbench::tests {
namespace {

double valueOf(const char* formula) {
    return script::parseFormula(formula, {{"wave"}})
        ->evaluate(script::Bindings().set(script::Variable::Wave, 10));
}

class ScriptTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void formulasFollowTheRulesOfArithmetic() {
        QCOMPARE(valueOf("15 + 8 * wave"), 95.0);
        QCOMPARE(valueOf("(15 + 8) * -wave"), -230.0);
        QCOMPARE(valueOf("20 - 4 - 3"), 13.0);
        QCOMPARE(valueOf("wave / 4"), 2.5);
        QCOMPARE(valueOf("100 * pow(0.8, 2)"), 64.0);
        QCOMPARE(valueOf("clamp(wave, 1, 4) + min(3, 2, 5) + max(1, 2) + abs(-1) + sqrt(9)"), 12.0);
        QCOMPARE(valueOf("if(wave >= 10, 1, 2) + round(2.5) + ceil(0.2)"), 5.0);
    }

    void floorAndCeilForgiveRounding() {
        QCOMPARE(valueOf("floor(45 * (1 + 0.12 * 15))"), 126.0);
        QCOMPARE(valueOf("ceil(0.1 * 3 * 10)"), 3.0);
    }

    void conditionsJoinComparisonsAndQuestions() {
        script::Bindings state;
        state.set(script::Variable::Health, 20).setStat("max_health", 100);
        const auto holds = [&](const char* text) {
            return script::parseCondition(text)->evaluate(state) != 0;
        };
        QVERIFY(holds("health < 0.3 * max_health and not flag:spared"));
        QVERIFY(holds("has_item:key and flag:a or health == 20"));
        QVERIFY(!holds("has_item:key and (flag:a or health == 20)"));
    }

    void actionsTakeRecordsFormulasAndOptions() {
        const auto actions = script::parseActions(
            "spawn:walker(count=2, scale=0.6); heal; give_gold:2 * wave; progress:hunt.slimes");
        QVERIFY(actions);
        QCOMPARE(actions->size(), 4U);
        const script::Bindings atWave = script::Bindings().set(script::Variable::Wave, 3);
        QCOMPARE(actions->at(0).target.id, "walker");
        QCOMPARE(actions->at(0).option("scale").evaluate(atWave), 0.6);
        QCOMPARE(actions->at(0).option("health").evaluate(atWave), 1.0);
        QVERIFY(!actions->at(1).amount);
        QCOMPARE(actions->at(2).amount.value_or(script::Expression::constant(0)).evaluate(atWave),
                 6.0);
        QCOMPARE(actions->at(3).target.part, "slimes");
    }

    void mistakesSayWhereAndSuggest() {
        const auto slip = script::parseFormula("2 * wvae", {{"wave"}});
        QCOMPARE(slip.error().offset, 4);
        PLAYBENCH_CONTAINS(slip.error().message, "Did you mean 'wave'?");
        PLAYBENCH_CONTAINS(script::parseActions("haal:5").error().message, "Did you mean 'heal'?");
        PLAYBENCH_CONTAINS(script::parseFormula("pow(2)", {}).error().message,
                           "pow(base, exponent)");
    }

    void scriptsPastALimitAreRefused() {
        PLAYBENCH_CONTAINS(script::parseFormula(std::string(4097, '1'), {}).error().message,
                           "4,096");
        QVERIFY(!script::parseFormula(std::string(2000, '(') + "1" + std::string(2000, ')'), {}));
    }

    void anyTextParsesOrPointsInsideItself() {
        QVERIFY(rc::check([] {
            const auto words = rc::gen::element<std::string>(
                "(", ")", "1", "wave", "+", "-", "*", "<", " and ", "not ", "flag:", "heal", ":",
                ";", ",", "min", "spawn:a", "=", ".", "é", " ");
            std::string text;
            for (const std::string& word : *rc::gen::container<std::vector<std::string>>(words)) {
                text += word;
            }
            const auto condition = script::parseCondition(text);
            const auto actions = script::parseActions(text);
            RC_ASSERT((condition ? 0 : condition.error().offset) <= std::ssize(text));
            RC_ASSERT((actions ? 0 : actions.error().offset) <= std::ssize(text));
        }));
    }
};

const Suite<ScriptTest> scriptSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "script_test.moc"
