#include "editor/checks/formulas/bounds.h"
#include "editor/checks/survey/name_index.h"
#include "editor/schema/compiling/compiler.h"
#include "editor/schema/validator.h"
#include "runtime/base/random.h"
#include "runtime/base/wording.h"
#include "runtime/script/parser.h"
#include "tests/editor/checks/small_game.h"
#include "tests/support/suite.h"

/// Each size is one at which work by the square, or worse, would not end within a test's time.
namespace playbench::tests {
namespace {

std::string stepId(int number) {
    return "step_" + std::to_string(100'000 + number);
}

std::string repeatedText(const std::string& text, int times) {
    return QString::fromStdString(text).repeated(times).toStdString();
}

Json definitionRef(const std::string& name) {
    return {{"$ref", "#/definitions/" + name}};
}

/// A team's type with one record, whose field "rule" has the first of a chain of definitions.
Project chainedType(int length, const std::function<Json(const Json& next)>& linkTo,
                    const Json& rule) {
    Json definitions = {{stepId(length), Json::object()}};
    for (int index = 0; index < length; ++index) {
        definitions[stepId(index)] = linkTo(definitionRef(stepId(index + 1)));
    }
    const Json schema = {{"properties", {{"rule", definitionRef(stepId(0))}}},
                         {"definitions", definitions}};
    return smallGame(
        {{"schemas/perks.schema", schema.dump()}, {"perks/one", Json{{"rule", rule}}.dump()}});
}

Project bowGame(const std::string& damage) {
    return smallGame(
        {{"modes/main", R"({"wave_table": "t"})"},
         {"wave_tables/t", R"({"rules": {"last_wave": 10000, "members": [{"enemy": "rat"}]}})"},
         {"enemies/rat", R"({"max_health": 1})"},
         {"characters/hero", R"({"weapons": ["bow"]})"},
         {"weapons/bow", Json{{"max_level", 1000}, {"damage", damage}}.dump()}});
}

std::string randomFormula(RandomStream& random, int depth) {
    const std::vector<std::string> leaves = {"wave", "level", "0", "2", "0.5", "7"};
    const std::vector<std::string> forms = {"(? + ?)",
                                            "(? - ?)",
                                            "(? * ?)",
                                            "(? / ?)",
                                            "(-?)",
                                            "min(?, ?)",
                                            "max(?, ?)",
                                            "clamp(?, ?, ?)",
                                            "floor(?)",
                                            "ceil(?)",
                                            "round(?)",
                                            "abs(?)",
                                            "sqrt(?)",
                                            "pow(?, ?)",
                                            "if(? < ?, ?, ?)",
                                            "if(? == ? or not ? >= ?, ?, ?)",
                                            "if(? != ? and ? <= ?, ?, ?)"};
    const std::vector<std::string>& choices = depth == 0 ? leaves : forms;
    std::string text;
    for (const char character : choices[random.below(static_cast<int>(choices.size()))]) {
        text += character == '?' ? randomFormula(random, random.below(depth))
                                 : std::string(1, character);
    }
    return text;
}

class GrowthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLongRingOfPrerequisitesIsOneShortError() {
        constexpr int length = 10'000;
        RecordTexts records;
        for (int index = 0; index < length; ++index) {
            records["upgrades/" + stepId(index)] =
                Json{{"prerequisites", Json::array({stepId((index + 1) % length)})}}.dump();
        }
        const std::string problems = problemsOf(smallGame(records));
        PLAYBENCH_CONTAINS(problems, "9988 more, which needs 'step_100000'. [prerequisite-cycle]");
        QVERIFY(problems.size() < 600);
    }

    void wavesReachTheEndOfALongChainOfSpawnsAndAnEditChecksLittle() {
        constexpr int length = 5000;
        RecordTexts records = {
            {"modes/main", R"({"wave_table": "t"})"},
            {"wave_tables/t", R"({"rules": {"members": [{"enemy": "step_100000"}]}})"},
            {"enemies/" + stepId(length), R"({"max_health": "9 - wave"})"}};
        for (int index = 0; index < length; ++index) {
            const Json trigger = {{"on", "death"}, {"action", "spawn:" + stepId(index + 1)}};
            records["enemies/" + stepId(index)] =
                Json{{"max_health", "wave"}, {"triggers", Json::array({trigger})}}.dump();
        }
        editor::Analysis analysis(smallGame(records));
        QCOMPARE(analysis.diagnostics().size(), 1);
        PLAYBENCH_CONTAINS(analysis.diagnostics().front().message, "comes to 0 at wave 9");
        const editor::RecordKey middle = {"enemies", stepId(length / 2)};
        const editor::Survey* survey = &analysis.survey();
        analysis.apply(must(setField(analysis.project(), middle, "/move_speed", 5)));
        QCOMPARE(analysis.lastCheckCount(), 1);
        QCOMPARE(&analysis.survey(), survey);
        analysis.apply(must(setField(analysis.project(), middle, "/tags", Json::array({"new"}))));
        QCOMPARE(analysis.lastCheckCount(), 1);
    }

    void everyLineOfALongDialogueCanHaveSlips() {
        constexpr int length = 10'000;
        Json lines = Json::array();
        for (int index = 0; index < length; ++index) {
            lines.push_back(
                {{"id", stepId(index)}, {"text", "Hello."}, {"next", stepId(index) + "x"}});
        }
        const editor::Analysis analysis(
            smallGame({{"dialogues/d", Json{{"lines", lines}}.dump()}}));
        QCOMPARE(analysis.count(editor::Severity::Error), length);
        PLAYBENCH_CONTAINS(analysis.diagnostics().back().message, "Did you mean 'step_109999'?");
    }

    void aSlipAtEitherEndIsFoundAmongManyNames() {
        std::vector<std::string> names = {"asked_odo"};
        for (int index = 0; index < 1000; ++index) {
            names.push_back(stepId(index));
        }
        const editor::NameIndex index(names);
        for (const std::string slip : {"zasked_odo", "asked_od0", "Asked_odo"}) {
            QVERIFY(index.near(slip).size() <= 64);
            QCOMPARE(closestWord(slip, index.near(slip)).value_or(""), "asked_odo");
        }
    }

    void longWordsAreComparedInLinearTime() {
        const std::string word = repeatedText("ab", 500'000);
        QCOMPARE(closestWord("x" + word + "x", {"yyy" + word + "yyy", word}).value_or("").size(),
                 word.size());
    }

    void aLongFormulaIsJudgedAtTenMillionPoints() {
        const std::string sum = "level" + repeatedText("+wave", 790);
        QCOMPARE(placesOfFindings(bowGame(sum)), "");
        PLAYBENCH_CONTAINS(problemsOf(bowGame(sum + "+1/(abs(wave-7777)+abs(level-333))")),
                           "no finite value at wave 7777 and level 333");
        QCOMPARE(placesOfFindings(bowGame("1" + repeatedText("+wave*level-wave*level", 150))),
                 "not-proven weapons/bow/damage");
    }

    void boundsHoldEveryValueOfARandomFormula() {
        RandomStream random = RandomStream::derive(1, "formulas");
        int bounded = 0;
        for (int round = 0; round < 3000; ++round) {
            const std::string text = randomFormula(random, 3);
            const auto formula = script::parseFormula(text, script::Scope::everything());
            QVERIFY2(bool(formula), text.c_str());
            const double wave = 1 + random.below(8);
            const editor::Bounds bounds =
                editor::boundsOf(*formula, {wave, wave + 3}, {1, 4}, script::Bindings());
            for (int point = 0; bounds.isFinite() && point < 16; ++point) {
                const double value =
                    formula->evaluate(script::Bindings()
                                          .set(script::Variable::Wave, wave + point % 4)
                                          .set(script::Variable::Level, 1 + (point >> 2)));
                QVERIFY2(value >= bounds.low && value <= bounds.high, text.c_str());
            }
            bounded += bounds.isFinite() ? 1 : 0;
        }
        QVERIFY(bounded > 2000);
    }

    void aValueThatASchemaReachesByManyWaysIsCheckedOnce() {
        const Json inner = {{"type", "object"}, {"properties", {{"of", {{"$ref", "#"}}}}}};
        const Json twice = Json::array({inner, inner});
        const std::vector<Json> schemas = {{{"anyOf", twice}},
                                           {{"allOf", twice}},
                                           {{"if", inner}, {"then", inner}, {"else", inner}},
                                           {{"type", "object"},
                                            {"properties", inner["properties"]},
                                            {"patternProperties", inner["properties"]}}};
        for (const Json& source : schemas) {
            const auto compiled = must(schema::compile({{"a.json", source.dump()}}));
            for (const bool isRight : {true, false}) {
                Json value = isRight ? Json::object() : Json(1);
                for (int depth = 0; depth < 60; ++depth) {
                    value = Json{{"of", value}};
                }
                QCOMPARE(schema::validate(*compiled.roots.at("a.json"), value).empty(), isRight);
            }
        }
    }

    void chainsInASchemaWorkOrNameTheirLimit() {
        const auto plain = [](const Json& next) { return next; };
        const auto doubled = [](const Json& next) {
            return Json{{"allOf", Json::array({next, next})}};
        };
        const auto filled = [](const Json& next) {
            return Json{{"default", Json::object()}, {"properties", {{"a", next}, {"b", next}}}};
        };
        QCOMPARE(problemsOf(chainedType(2000, plain, 1)), "");
        QCOMPARE(problemsOf(chainedType(60, doubled, 1)), "");
        PLAYBENCH_CONTAINS(problemsOf(chainedType(500, doubled, 1)), "limit of 64");
        PLAYBENCH_CONTAINS(problemsOf(chainedType(40, filled, Json::object())), "limit of 100,000");
        PLAYBENCH_CONTAINS(problemsOf(chainedType(5000, plain, 1)), "limit of 4,096");
    }

    void aDefaultThatHoldsItsOwnKindIsRefused() {
        const Json rule = {
            {"default", {{"inner", Json::object()}}},
            {"properties", {{"inner", {{"properties", {{"rule", definitionRef(stepId(0))}}}}}}}};
        PLAYBENCH_CONTAINS(problemsOf(chainedType(
                               1, [&](const Json&) { return Json(rule); }, Json::object())),
                           "no record would end");
    }

    void manyBrokenSchemasAreEachBlamedAndLeaveTheRest() {
        constexpr int count = 1000;
        RecordTexts records = {{"schemas/perks.schema", "{}"}, {"perks/one", "{}"}};
        for (int index = 0; index < count; ++index) {
            records["schemas/" + stepId(index) + ".schema"] =
                Json{{"properties", {{"a", definitionRef("gone")}}}}.dump();
        }
        QCOMPARE(editor::Analysis(smallGame(records)).count(editor::Severity::Error), count);
    }

    void aPatternThatBacktracksIsNamed() {
        const auto pattern = [](const Json&) { return Json{{"pattern", "^(a+)+$"}}; };
        PLAYBENCH_CONTAINS(problemsOf(chainedType(1, pattern, std::string(60, 'a') + "!")),
                           "backtracks past the limit");
    }

    void aLongListOfChoicesIsSearched() {
        Json ids = Json::array();
        for (int index = 0; index < 50'000; ++index) {
            ids.push_back(stepId(index));
        }
        const auto compiled = must(schema::compile(
            {{"a.json", Json{{"items", {{"enum", ids}}}, {"uniqueItems", true}}.dump()}}));
        ids.push_back("step_123456x");
        const auto violations = schema::validate(*compiled.roots.at("a.json"), ids);
        QCOMPARE(violations.size(), 1);
        PLAYBENCH_CONTAINS(violations.front().message, "Did you mean 'step_123456'?");
    }
};

const Suite<GrowthTest> growthSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "growth_test.moc"
