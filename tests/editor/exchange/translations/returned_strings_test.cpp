#include "editor/exchange/extracting/table_extract.h"
#include "editor/project/compare/difference.h"
#include "tests/editor/exchange/translations/translated_game.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// Sheets that come back after the project has gone on.
class ReturnedStringsTest : public QObject {
    Q_OBJECT

    static std::string edited(const std::string& sheet, const char* from, const char* to) {
        return QString::fromStdString(sheet).replace(from, to).toStdString();
    }

    static std::string sheetOfWorkbook(const TranslatedGame& game) {
        return editor::gridText(must(editor::stringsGridWithChecksums(game.project(), "")), ',');
    }

    /// Its texts were "One" and "Two" when they were translated.
    static Project tipsThatAreNow(const char* record) {
        const Project typed = withFile(
            storyOf({}), "schemas/tips.schema",
            R"({"properties": {"s": {"type": "array", "items": {"type": "string", "x-localized": true}},
                "o": {"items": {"properties": {"t": {"type": "string", "x-localized": true}}}}}})");
        return withFile(withFile(typed, "tips/a", record), "languages/fr",
                        R"({"name": "Fr", "strings": [
            {"key": "tips/a/s/0", "source": "One", "text": "Un"},
            {"key": "tips/a/s/1", "source": "Two", "text": "Deux"},
            {"key": "tips/a/o/0/t", "source": "One", "text": "Une"}]})");
    }

private Q_SLOTS:
    void anOldSheetKeepsTheNewTextAndArrivesStale() {
        TranslatedGame game;
        game.take("a.csv", "keys,en,fr\nPLAY,Play,\nQUIT,Quit,Quitter\n");
        const std::string sent = sheetOfWorkbook(game);
        game.take("b.csv", "keys,en\nPLAY,Start game\n");
        PLAYBENCH_CONTAINS(
            game.take("s.csv", edited(sent, "PLAY,Play,", "PLAY,Play,Jouer")),
            "'PLAY' has become 'Start game' since the sheet was extracted, and stays.");
        QCOMPARE(game.ownTexts()["PLAY"], Json("Start game"));
        QCOMPARE(game.shipped("fr")["PLAY"], Json("Jouer"));
        PLAYBENCH_CONTAINS(problemsOf(game.project()), "the text is now 'Start game'");
        PLAYBENCH_CONTAINS(game.take("s.csv", edited(sent, "PLAY,Play,", "PLAY,Go,")),
                           "The cell was edited too.");
        QCOMPARE(game.ownTexts()["PLAY"], Json("Start game"));
    }

    void anEditedTextIsTakenAndMakesItsTranslationsStale() {
        TranslatedGame game;
        game.take("a.csv", "keys,en,fr\nPLAY,Play,Jouer\nQUIT,Quit,Quitter\n");
        game.take("b.csv", "keys,en\nQUIT,Leave\n");
        QCOMPARE(game.take("s.csv", edited(sheetOfWorkbook(game), "PLAY,Play,", "PLAY,Go,")), "");
        QCOMPARE(game.ownTexts()["PLAY"], Json("Go"));
        PLAYBENCH_CONTAINS(problemsOf(game.project()), "the text is now 'Go'");
    }

    void aWorkbookCarriesChecksumsAndACsvFileOnlyItsLanguages() {
        TranslatedGame game;
        game.take("a.csv", "keys,en,fr\nPLAY,Play,Jouer\n");
        const std::string csv = game.extracted("s.csv");
        const std::string book = must(extractFile(game.project(), {"strings", ""}, "s.xlsx"));
        QVERIFY(csv.starts_with("keys,en,fr\n"));
        game.take("b.csv", "keys,en\nPLAY,Start\n");
        game.take("s.xlsx", book);
        QCOMPARE(game.ownTexts()["PLAY"], Json("Start"));
        PLAYBENCH_CONTAINS(game.take("s.csv", csv), "'Start'");
    }

    void twoTranslatorsDoNotUndoEachOther() {
        TranslatedGame game;
        game.take("a.csv", "keys,de,fr\nenemies/rat/name,Maus,Souris\n");
        const std::string sent = sheetOfWorkbook(game);
        QCOMPARE(game.take("s.csv", edited(sent, "Maus", "Ratte")), "");
        PLAYBENCH_CONTAINS(game.take("s.csv", edited(sent, "Souris", "Rat")), "'Ratte' stays");
        QCOMPARE(game.shipped("de"), Json({{"enemies/rat/name", "Ratte"}}));
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Rat"}}));
        PLAYBENCH_CONTAINS(game.take("s.csv", edited(sent, "Souris", "Raton")),
                           "This replaces 'Rat',");
    }

    void twoTranslatorsOfOneCsvFileDoNotUndoEachOther() {
        TranslatedGame game;
        game.take("a.csv", "keys,de,fr\nenemies/rat/name,Maus,Souris\n");
        const std::string sent = game.extracted("s.csv");
        QCOMPARE(game.take("s.csv", edited(sent, "Maus", "Ratte")), "");
        PLAYBENCH_CONTAINS(game.take("s.csv", edited(sent, "Souris", "Rat")), "'Ratte' stays");
        PLAYBENCH_CONTAINS(game.take("s.csv", sent), "The same goes for 1 more translation.");
        QCOMPARE(game.shipped("de"), Json({{"enemies/rat/name", "Ratte"}}));
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Rat"}}));
        QCOMPARE(problemsOf(game.project()), "");
    }

    void anOldPoFileUndoesNoNewerTranslation() {
        TranslatedGame game;
        game.take("a.csv", "keys,fr\nenemies/rat/name,Souris\n");
        const std::string sent = game.extracted("fr.po");
        QCOMPARE(game.take("fr.po", edited(sent, "Souris", "Rat")), "");
        PLAYBENCH_CONTAINS(game.take("fr.po", sent), "'Rat' stays");
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Rat"}}));
    }

    void aTranslationThatWasTypedInTheProjectIsNeverReplacedInSilence() {
        TranslatedGame game;
        game.take("a.csv", "keys,fr\nenemies/rat/name,Souris\n");
        const std::string sent = game.extracted("s.csv");
        game.edit("languages/fr/strings/0/text", R"("Rat")");
        PLAYBENCH_CONTAINS(game.take("s.csv", sent), "'Rat' stays");
        game.edit("languages/fr/$import", "{}");
        PLAYBENCH_CONTAINS(game.take("s.csv", sent), "This replaces 'Rat', which may be newer");
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Souris"}}));
    }

    void aFormerTranslationComesBackWithItsTextOrFromAnEditedWorkbook() {
        TranslatedGame game;
        game.take("a.csv", "keys,fr\nenemies/rat/name,Souris\n");
        game.edit("enemies/rat/name", R"("Bat")");
        QCOMPARE(game.take("a.csv", "keys,en,fr\nenemies/rat/name,Bat,Chauve\n"), "");
        game.edit("enemies/rat/name", R"("Giant Rat")");
        QCOMPARE(game.take("a.csv", "keys,en,fr\nenemies/rat/name,Giant Rat,Souris\n"), "");
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Souris"}}));
        QCOMPARE(game.take("s.csv", edited(sheetOfWorkbook(game), "Souris", "Chauve")), "");
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Chauve"}}));
    }

    void aCorrectionShowsAsOneChangeAndGivesTheFormerTranslation() {
        TranslatedGame game;
        game.take("a.csv", "keys,fr\nenemies/rat/name,Souris\n");
        const auto plan = must(
            editor::planImport(game.project(), "a.csv", "keys,fr\nenemies/rat/name,Rat\n", {}));
        QCOMPARE(editor::differencesIn(plan.changes.patches).at(0).fields.size(), 1);
        PLAYBENCH_CONTAINS(plan.diagnostics.at(0).message, "This replaces 'Souris'.");
    }

    void aKeyComesBackAsItWasWritten() {
        TranslatedGame game;
        game.take("fr.po",
                  "msgid \"Gold: \"\nmsgstr \"Or\"\n\nmsgid \"# of lives\"\nmsgstr \"Or\"\n");
        QVERIFY(game.comesBackUnchanged("s.csv"));
        QCOMPARE(game.take("s.csv", edited(game.extracted("s.csv"), ",Or\n", ",Sous\n")), "");
        QCOMPARE(game.shipped("fr"), Json({{"Gold: ", "Sous"}, {"# of lives", "Sous"}}));
        game.take("s.csv", "keys,en,fr\nPLAY ,Play,Jouer\n");
        QCOMPARE(game.shipped("fr")["PLAY"], Json("Jouer"));
    }

    void translationsFollowTheirTextsInAnyListWithoutAWarning() {
        const Project inserted =
            tipsThatAreNow(R"({"s": ["Zero", "One", "Two"], "o": [{"t": "Zero"}, {"t": "One"}]})");
        QCOMPARE(stringsIn(editor::ResolvedProject(inserted), "fr"),
                 Json({{"tips/a/s/1", "Un"}, {"tips/a/s/2", "Deux"}, {"tips/a/o/1/t", "Une"}}));
        QCOMPARE(problemsOf(inserted), "");
        const Project removed = tipsThatAreNow(R"({"s": ["Two"]})");
        QCOMPARE(stringsIn(editor::ResolvedProject(removed), "fr"), Json({{"tips/a/s/0", "Deux"}}));
        QCOMPARE(problemsOf(removed), "");
        PLAYBENCH_CONTAINS(problemsOf(tipsThatAreNow(R"({"s": ["Won", "Two"]})")),
                           "the text is now 'Won'");
    }
};

const Suite<ReturnedStringsTest> returnedStringsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "returned_strings_test.moc"
