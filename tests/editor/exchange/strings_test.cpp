#include "editor/checks/analysis.h"
#include "editor/exchange/extracting/table_extract.h"
#include "editor/exchange/files/import.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/strings.h"
#include "runtime/base/files.h"
#include "runtime/bundle/bundle.h"
#include "tests/support/stories.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace playbench::tests {

namespace {

using editor::ResolvedProject;

constexpr auto askKey = "dialogues/elder/lines/ask/text";

Project tale() {
    const Json line = {{"id", "ask"},
                       {"text", "Will you \"help\",\nfriend?"},
                       {"choices", {{{"id", "yes"}, {"text", "=Yes"}}}}};
    return storyOf({{"dialogues/elder", {{"speaker", "Elder"}, {"lines", {line}}}}});
}

editor::ImportPlan planOf(const Project& project, const std::string& name, const std::string& bytes,
                          const editor::Mapping& mapping = {}) {
    return must(planImport(project, name, bytes, mapping));
}

Project imported(const Project& project, const std::string& name, const std::string& bytes) {
    return project.with(planOf(project, name, bytes).changes.patches);
}

Project inFrench() {
    return imported(
        tale(), "t.csv",
        std::string("keys,fr\n") + askKey +
            ",\"M'aideras-tu,\nl'ami ?\"\ndialogues/elder/lines/ask/choices/yes/text,'=Oui\n");
}

Project stale() {
    return with(inFrench(), "dialogues/elder/lines/0/text", R"("Help!")");
}

std::string extracted(const Project& project, const std::string& name) {
    return must(extractFile(project, {"strings", ""}, name));
}

Json french(const Project& project) {
    return stringsIn(ResolvedProject(project), "fr");
}

class StringsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSheetHasGodotsLayout() {
        const std::string sheet = extracted(inFrench(), "s.csv");
        QVERIFY(sheet.starts_with("keys,en,fr\n"));
        PLAYBENCH_CONTAINS(sheet, "\ndialogues/elder/lines/ask/choices/yes/text,'=Yes,'=Oui\n");
        PLAYBENCH_CONTAINS(sheet, "\nproject/project/phrases/paused,Paused,\n");
    }

    void poNamesSpeakerAndContext() {
        const std::string po = extracted(inFrench(), "fr.po");
        PLAYBENCH_CONTAINS(po, "Language: fr\\n");
        PLAYBENCH_CONTAINS(po, "#. Speaker: Elder\n#. Context: dialogues/elder");
        PLAYBENCH_CONTAINS(po, "#. In answer to: Will you \"help\", friend?\n");
        PLAYBENCH_CONTAINS(po, "msgid \"=Yes\"\nmsgstr \"=Oui\"\n");
    }

    void gettextAcceptsThePoFile() {
        const Sandbox sandbox;
        sandbox.write("fr.po", extracted(stale(), "fr.po"));
        QCOMPARE(QProcess::execute("msgfmt", {"--check-format", "-o", QProcess::nullDevice(),
                                              sandbox.path("fr.po").c_str()}),
                 0);
    }

    void whatIsExtractedComesBackUnchanged() {
        for (const char* name : {"s.csv", "s.tsv", "fr.po"}) {
            QCOMPARE(french(imported(tale(), name, extracted(inFrench(), name))),
                     french(inFrench()));
            for (const Project& project : {inFrench(), stale()}) {
                QCOMPARE(planOf(project, name, extracted(project, name)).summary(),
                         "0 created, 0 updated, 1 unchanged");
            }
        }
        QCOMPARE(french(inFrench())[askKey], Json("M'aideras-tu,\nl'ami ?"));
    }

    void textsStandInTheSheetAsTheyWereWritten() {
        for (const auto& [text, cell] :
             std::map<std::string, std::string>{{"Gold: ", "Gold: "},
                                                {"One\nTwo\n", "One\nTwo\n"},
                                                {"1/2", "1/2"},
                                                {"'Tis", "'Tis"},
                                                {"'[1]", "'[1]"},
                                                {"- Hi", "'- Hi"},
                                                {"'- Hi", "''- Hi"},
                                                {"A\r\nB", "A\r\nB"}}) {
            const Json entry = {{"key", "KEY"}, {"source", text}, {"text", text}};
            const Project project = withFile(
                tale(), "languages/fr", Json{{"name", "Fr"}, {"strings", {entry}}}.dump().c_str());
            QVERIFY(must(extractGrid(project, {"strings", ""})).back() ==
                    std::vector<std::string>({"KEY", cell, cell}));
            QCOMPARE(planOf(project, "s.csv", extracted(project, "s.csv")).summary(),
                     "0 created, 0 updated, 1 unchanged");
        }
    }

    void spacesBelongToATextUnlessTheHeaderIsPaddedToo() {
        const auto read = [](const char* sheet) {
            return french(imported(tale(), "s.csv", sheet))["KEY"];
        };
        QCOMPARE(read("keys,en,fr\nKEY,Gold: ,Or : \n"), Json("Or : "));
        QCOMPARE(read("keys, en, fr\nKEY, Gold, Or\n"), Json("Or"));
        QCOMPARE(read("keys, en, fr\nKEY, Gold, \"Or, \"\n"), Json("Or, "));
    }

    void theColumnsMayComeInAnyOrder() {
        QCOMPARE(french(imported(tale(), "s.csv", std::string("FR;Keys\r\nOui;") + askKey))[askKey],
                 Json("Oui"));
    }

    void aChangedSourceMarksItsTranslationStale() {
        QCOMPARE(problemsOf(inFrench()), "");
        PLAYBENCH_CONTAINS(problemsOf(stale()), "the text is now 'Help!'. [stale-translation]");
        PLAYBENCH_CONTAINS(extracted(stale(), "s.csv"), "l'ami ?\",fr\n");
        PLAYBENCH_CONTAINS(extracted(stale(), "fr.po"), "#, fuzzy\n#| msgid \"Will you");
    }

    void aNewTranslationOrAClearedMarkMakesItFresh() {
        QCOMPARE(problemsOf(imported(stale(), "s.csv",
                                     std::string("keys,en,fr,_stale\n") + askKey +
                                         ",Help!,Au secours !,fr\n")),
                 "");
        const QString po = QString::fromStdString(extracted(stale(), "fr.po")).remove("#, fuzzy\n");
        QCOMPARE(problemsOf(imported(stale(), "fr.po", po.toStdString())), "");
    }

    void aTranslationOfAnOlderTextArrivesStale() {
        PLAYBENCH_CONTAINS(
            problemsOf(imported(tale(), "s.csv",
                                std::string("keys,en,fr\n") + askKey + ",Older,Ancien\n")),
            "[stale-translation]");
    }

    void keysOutliveNewLinesAndRenames() {
        Project project =
            after(inFrench(), insertEntry(inFrench(), editor::RecordKey{"dialogues", "elder"},
                                          "/lines", 0, {{"text", "First."}}));
        QCOMPARE(french(project), french(inFrench()));
        project =
            after(project, renameRecord(ResolvedProject(project), {"dialogues", "elder"}, "sage"));
        QCOMPARE(french(project)["dialogues/sage/lines/ask/choices/yes/text"], Json("=Oui"));
    }

    void aSpeakerIsTranslatedOnce() {
        const Project project =
            imported(with(tale(), "dialogues/elder/lines/0/speaker", R"("Elder")"), "s.csv",
                     "keys,fr\ndialogues/elder/speaker,Doyen\n");
        QCOMPARE(french(project)["dialogues/elder/lines/ask/speaker"], Json("Doyen"));
    }

    void aScriptThatTheFontLacksIsPointedOut() {
        const auto hints = [](const Project& project) {
            return std::ranges::count(editor::Analysis(project).diagnostics(), "missing-font",
                                      &editor::Diagnostic::code);
        };
        QCOMPARE(
            hints(imported(tale(), "s.csv", "keys,ru,fr\ndialogues/elder/speaker,Старец,Aîné\n")),
            0);
        QCOMPARE(hints(imported(tale(), "s.csv", "keys,zh\ndialogues/elder/speaker,长老\n")), 1);
    }

    void aTranslationCannotChangeTheRules() {
        const editor::ImportPlan plan =
            planOf(tale(), "s.csv", "keys,fr\nmodes/main/level,ailleurs\n");
        QVERIFY(plan.changes.patches.empty());
        PLAYBENCH_CONTAINS(plan.diagnostics.at(0).message,
                           "Cell B2 (fr): The project has no text 'modes/main/level'");
    }

    void brokenFilesNameThePlace() {
        const auto failure = [](const char* bytes) {
            return failureOf(planImport(tale(), "fr.po", bytes, {}));
        };
        QCOMPARE(failure("msgid \"a\"\nmsgstr \"b\n"), "fr.po: Line 2: The quote is never closed.");
        PLAYBENCH_CONTAINS(failure("msgid \"a\"\nmsgstr \"b\"\n\nmsgid \"c\"\n"),
                           "Line 4: This msgid has no msgstr.");
        PLAYBENCH_CONTAINS(
            failureOf(planImport(tale(), "texts.po", "msgid \"a\"\nmsgstr \"b\"\n", {})), "--type");
        const editor::ImportPlan twice = planOf(tale(), "s.csv", "keys,fr\nA,un\nA,deux\n");
        QCOMPARE(twice.errorCount(), 1);
        QVERIFY(twice.changes.patches.empty());
    }

    void godotsOwnSheetKeepsItsKeys() {
        const auto bytes = readFile(outsideFiles() / "sheets/godot-demo-projects/text.csv");
        if (!bytes) {
            QSKIP("The outside files are absent.");
        }
        QCOMPARE(planOf(tale(), "text.csv", *bytes).summary(), "3 created, 0 updated, 0 unchanged");
        PLAYBENCH_CONTAINS(extracted(imported(tale(), "text.csv", *bytes), "s.csv"),
                           "KEY_HELLO,Hello!,Hola!,こんにちは!,Привет!\n");
    }

    void aBundleHoldsEachLanguage() {
        const Sandbox sandbox("rpg");
        sandbox.write("ru.csv", "keys,ru\nquests/moonleaf/title,Лунный лист\n");
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "project", "ru.csv"}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"export", "project", "-o", "game.zip"}).status,
                 0);
        const auto all = must(content::Content::load(
            must(bundle::recordsIn(must(bundle::read(sandbox.path("game.zip"))), "ru"))));
        QCOMPARE((*all)[all->find<content::QuestDef>("moonleaf")].title, "Лунный лист");
        QCOMPARE((*all)[all->find<content::QuestDef>("the_seal")].title, "The seal");
    }
};

const Suite<StringsTest> stringsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "strings_test.moc"
