#include "editor/project/editing/number_edits.h"
#include "runtime/script/parser.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class NumberEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShiftedFormulaKeepsItsForm() {
        QCOMPARE(editor::shifted("15 + 8 * wave", 5), Json("20 + 8 * wave"));
        QCOMPARE(editor::shifted("0.3 * luck + 5", -7), Json("0.3 * luck - 2"));
        QCOMPARE(editor::shifted(0.1, 0.2), Json(0.3));
    }

    void anyShiftedFormulaComesToThatMuchMore() {
        const auto valueAt = [](const Json& formula) {
            return script::parseFormula(formula.get<std::string>(), {{"wave"}})
                ->evaluate(script::Bindings().set(script::Variable::Wave, 4));
        };
        for (const char* formula : {"wave", "2 * wave", "3 - wave", "wave * -2", "wave * 1e-2",
                                    "-3 + wave", "10 - wave - 2", "max(1, wave - 2)", "wave > 3",
                                    "wave > (1) + 2", "if(wave > 3, 1, 2) + 1", "2e-1 * wave"}) {
            QCOMPARE(valueAt(editor::shifted(editor::shifted(formula, 2), 0.5)),
                     valueAt(formula) + 2.5);
        }
    }

    void interpolatingGivesEvenStepsAndBlendsWeights() {
        const Project project = survivors().with(
            must(interpolateEntries(survivors(), {"wave_tables", "main"}, "/waves", 0, 4)).patches);
        const Json& wave = project.find({"wave_tables", "main"})->value->at("waves").at(2);
        QCOMPARE(wave["spawn_interval"], Json(2.1));
        QCOMPARE(wave["max_alive"], Json(45));
        QCOMPARE(wave["enemy_weights"], (Json{{"charger", 0.5}, {"runner", 1.5}, {"walker", 3.5}}));
    }
};

const Suite<NumberEditsTest> numberEditsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "number_edits_test.moc"
