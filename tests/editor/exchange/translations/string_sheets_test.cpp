#include "editor/exchange/translations/language_names.h"
#include "editor/exchange/translations/strings_import.h"
#include "tests/editor/exchange/translations/translated_game.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

namespace playbench::tests {
namespace {

class StringSheetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aKeyWithoutATranslationIsKept() {
        TranslatedGame game;
        QCOMPARE(game.take("ui.csv", "keys,en,fr\nPLAY,Play,Jouer\nQUIT,Quit,\nLATER,,\n"), "");
        QCOMPARE(game.ownTexts(), Json({{"PLAY", "Play"}, {"QUIT", "Quit"}, {"LATER", ""}}));
        PLAYBENCH_CONTAINS(game.extracted("s.csv"), "\nQUIT,Quit,\n");
        QVERIFY(game.comesBackUnchanged("s.csv") && game.comesBackUnchanged("fr.po"));
        QCOMPARE(problemsOf(game.project()), "");
    }

    void aSheetMayHaveOneLanguage() {
        TranslatedGame game;
        QCOMPARE(game.take("ui.csv", ",fr\nPLAY,Jouer\nQUIT,Quitter\n"), "");
        QCOMPARE(game.shipped("fr"), Json({{"PLAY", "Jouer"}, {"QUIT", "Quitter"}}));
        QCOMPARE(game.take("ui.csv", "keys,en\nPLAY,Play\nHELP,Help\n"), "");
        QCOMPARE(game.ownTexts(), Json({{"PLAY", "Play"}, {"QUIT", ""}, {"HELP", "Help"}}));
        QCOMPARE(problemsOf(game.project()), "");
    }

    void anyWordCanBeAKeyOrAText() {
        TranslatedGame game;
        QCOMPARE(game.take("ui.csv",
                           "keys,en,fr\nstring,text,texte\nMenu/File/Open,Open,Ouvrir\n\n"
                           "# Shop,,\n#Buy,Buy,Acheter\n007,1,un\nkeys,en,fr\nTotal,Total,Total\n"),
                 "");
        QCOMPARE(game.shipped("fr"), Json({{"string", "texte"},
                                           {"Menu/File/Open", "Ouvrir"},
                                           {"#Buy", "Acheter"},
                                           {"007", "un"},
                                           {"Total", "Total"}}));
        QCOMPARE(game.ownTexts().size(), 5U);
        PLAYBENCH_CONTAINS(game.take("ui.csv", "keys,fr\nEnemies/rat/name,Rat\n"),
                           "Did you mean 'enemies/rat/name'?");
    }

    void otherToolsLayoutsAreKnown() {
        const char* const unitysWithComments =
            "Key,Id,Shared Comments,English(en),English(en) Comments,French(fr)\n"
            "A,9001,x,Yes,y,Oui\n";
        for (const char* sheet :
             {unitysWithComments, "Key,Id,English(en),French(fr)\nA,,Yes,Oui\n",
              "Key,Type,Desc,English,French [fr]\nA,Text,x,Yes,Oui\n", "id,en,fr\nA,Yes,Oui\n",
              "String ID;English;Français;Notes\nA;Yes;Oui;x\n",
              "Texts of the menu\n\nkeys,_who,EN,FR\nA,me,Yes,Oui\n", ",,en,fr\n,A,Yes,Oui\n"}) {
            TranslatedGame game;
            QCOMPARE(game.take("ui.csv", sheet), "");
            QCOMPARE(game.shipped("fr"), Json({{"A", "Oui"}}));
            QCOMPARE(game.ownTexts(), Json({{"A", "Yes"}}));
            QCOMPARE(game.project().records("languages").size(), 1U);
        }
    }

    void idWithWordsBelowItIsIndonesian() {
        TranslatedGame game;
        QCOMPARE(game.take("ui.csv", "keys,en,id\nA,Yes,Ya\n"), "");
        QCOMPARE(game.shipped("id"), Json({{"A", "Ya"}}));
    }

    void aTableOfRecordsIsNotTakenForStrings() {
        for (const char* sheet :
             {"id,name,hp\nrat,Rat,3\n", "id,lv,en\nrat,1,30\n", ",id,name\n0,rat,Rat\n",
              "id,speaks,reads\nhero,English,French\n", "key,value\nlanguage,en\n"}) {
            const auto file = must(editor::openImportFile("a.csv", sheet, {}));
            QVERIFY2(!holdsStrings(file.tables.front(), {}), sheet);
        }
    }

    void aHeaderNamesItsLanguageInManyWays() {
        for (const auto& [name, code] :
             std::map<std::string, std::string>{{"Deutsch", "de"},
                                                {"日本語", "ja"},
                                                {"Portuguese (Brazil)", "pt_BR"},
                                                {"Portuguese (BR)", "pt_BR"},
                                                {"English (UK)", "en_GB"},
                                                {"Chinese (Simplified)(zh-Hans)", "zh-Hans"},
                                                {"Chinese (Traditional)", "zh_Hant"},
                                                {"Ukrainian (uk)", "uk"},
                                                {"Speed (km)", ""},
                                                {"#", ""},
                                                {"", ""},
                                                {"Meta", ""}}) {
            QCOMPARE(editor::languageCodeIn(name), code);
        }
    }

    void spacesAndLineBreaksStay() {
        const auto read = [](const char* sheet) {
            TranslatedGame game;
            game.take("ui.csv", sheet);
            return game.shipped("fr")["A"];
        };
        QCOMPARE(read("keys,en,fr\nA,\"Gold: \",\"Or : \"\n"), Json("Or : "));
        QCOMPARE(read("keys,en,fr\nA,\"a\nb\",\"\nc\r\nd\n\"\n"), Json("\nc\r\nd\n"));
        QCOMPARE(read("keys,fr\r\nA,\"c\nd\"\r\n"), Json("c\nd"));
        QCOMPARE(read("keys,fr\r\nA,\"c\r\nd\"\r\n"), Json("c\nd"));
    }

    void aWorkbookKeepsWhatItsCellsShow() {
        TranslatedGame game;
        QCOMPARE(game.take("ui.xlsx",
                           xlsxOf({{"Texts", R"([["Key", "en", "fr"], ["A", "Gold: ", " Or\n"],
                                               ["B", {"percent": 0.5}, 50], [7, "Seven"]])"}})),
                 "");
        QCOMPARE(game.shipped("fr"), Json({{"A", " Or\n"}, {"B", "50"}}));
        QCOMPARE(game.ownTexts(), Json({{"A", "Gold: "}, {"B", "50%"}, {"7", "Seven"}}));
        PLAYBENCH_CONTAINS(game.take("ui.csv", "keys,fr\nA,#NAME?\n"),
                           "Cell B2 (fr): '#NAME?' is a");
        QCOMPARE(game.shipped("fr")["A"], Json(" Or\n"));
    }

    void aNewTextForAnOwnKeyMakesItsTranslationsStale() {
        TranslatedGame game;
        game.take("ui.csv", "keys,en,fr\nA,Play,Jouer\n");
        QCOMPARE(
            game.take("ui.csv", "keys,en,fr\nA,Start,Jouer\n"),
            "Cell B2 (en): The text of 'A' was 'Play', and becomes 'Start'. [replaced-text]\n");
        QCOMPARE(game.ownTexts(), Json({{"A", "Start"}}));
        PLAYBENCH_CONTAINS(problemsOf(game.project()), "the text is now 'Start'");
        game.take("ui.csv", "keys,en,fr\nA,Start,Commencer\n");
        QCOMPARE(problemsOf(game.project()), "");
    }

    void anotherTextForAFieldIsNotDroppedInSilence() {
        PLAYBENCH_CONTAINS(TranslatedGame().take("ui.csv", "keys,en\nenemies/rat/name,Huge Rat\n"),
                           "The project's text 'Giant Rat' stays");
    }

    void godotsContextsTellKeysApart() {
        TranslatedGame game;
        PLAYBENCH_CONTAINS(game.take("ui.csv", "en,?context,?plural,fr\nOpen,menu,,Ouvrir\n"
                                               "Open,door,,Ouverte\nRat,,Rats,Rat\n"),
                           "plural forms");
        QCOMPARE(game.shipped("fr"), Json({{"menu|Open", "Ouvrir"}, {"door|Open", "Ouverte"}}));
    }

    void aTabWithATranslationHeaderHoldsStringsWhateverItsName() {
        const SheetSketch rats = {"Enemies", R"([["Key", "English", "French", "Notes"],
                                                 ["rat", "Giant Rat", "Rat géant", "Short"]])"};
        const SheetSketch menu = {"UI", R"([["keys", "en"], ["A", "Play"]])"};
        for (const std::string& book : {xlsxOf({rats}), xlsxOf({menu, rats})}) {
            TranslatedGame game;
            QCOMPARE(game.take("w.xlsx", book), "");
            QCOMPARE(game.shipped("fr"), Json({{"rat", "Rat géant"}}));
            QCOMPARE(valueIn(game.project(), "enemies/rat/notes"), Json());
        }
        TranslatedGame game;
        game.take("w.xlsx", xlsxOf({{"Enemies", R"([["Key", "Name", "Max health", "English"],
                                                    ["rat", "Rat", 7, "yes"]])"}}));
        QCOMPARE(valueIn(game.project(), "enemies/rat/max_health"), Json(7));
    }

    void aCodeThatMayMeanSomethingElseIsNamed() {
        const std::string sheet = "Key,EN,FR,BR,VO\nA,Play,Jouer,Jogar,a.wav\n";
        const std::string said = TranslatedGame().take("a.csv", sheet);
        PLAYBENCH_CONTAINS(said, "Column 'BR': This is read as Breton");
        PLAYBENCH_CONTAINS(said, "--map BR=pt_BR");
        PLAYBENCH_CONTAINS(said, "--map VO= to leave it out");
        QCOMPARE(std::ranges::count(said, '\n'), 2);
        QCOMPARE(TranslatedGame().take("a.csv", sheet, {.columns = {{"BR", "br"}, {"VO", ""}}}),
                 "");
    }

    void refusalsNameBothPlacesOrTheRemedy() {
        TranslatedGame game;
        PLAYBENCH_CONTAINS(
            game.take("w.xlsx", xlsxOf({{"Menu", R"([["keys", "fr"], ["BACK", "Retour"]])"},
                                        {"Armour", R"([["keys", "fr"], ["BACK", "Dos"]])"},
                                        {"Shop", R"([["keys", "fr"], ["BUY", "Acheter"]])"}})),
            "The sheet 'Armour' gives languages/fr other values than the sheet 'Menu' does, first "
            "for 'BACK'.");
        const std::string twice = game.take("a.csv", "key,en,French,fr\nA,Play,a,b\n");
        PLAYBENCH_CONTAINS(twice, "Column C (French) holds 'fr' already.");
        QCOMPARE(std::ranges::count(twice, '\n'), 1);
        PLAYBENCH_CONTAINS(game.take("a.csv", "key,Source,Target\nA,a,b\n", {.type = "strings/de"}),
                           "--map HEADER=de");
    }

    void aLanguageWithoutACountryIsNamedWithoutOne() {
        TranslatedGame game;
        game.take("a.csv", "keys,en,es\nA,Play,Jugar\n");
        QCOMPARE(valueIn(game.project(), "languages/es/name"), Json("español"));
    }

    void aCancelledImportEnds() {
        const editor::Progress progress;
        const auto file = must(editor::openImportFile("a.csv", "keys,fr\nA,un\n", {}));
        progress.cancel();
        const TranslatedGame game;
        QVERIFY(!planStringsImport(game.project(), file.tables.front(), {}, progress));
        QVERIFY(
            !planPoImport(game.project(), "fr.po", "msgid \"a\"\nmsgstr \"b\"\n", {}, progress));
    }
};

const Suite<StringSheetsTest> stringSheetsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "string_sheets_test.moc"
