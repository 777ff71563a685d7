#include "editor/checks/story/placeholders.h"
#include "editor/exchange/translations/po.h"
#include "tests/editor/exchange/translations/translated_game.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QtEndian>

namespace playbench::tests {
namespace {

class GettextTest : public QObject {
    Q_OBJECT

    static std::string po(const std::string& entries, const std::string& charset = "UTF-8",
                          const std::string& language = "fr") {
        return "msgid \"\"\nmsgstr \"\"\n\"Language: " + language +
               "\\n\"\n\"Content-Type: text/plain; charset=" + charset + "\\n\"\n\n" + entries;
    }

    static std::string entry(const std::string& context, const std::string& source,
                             const std::string& text) {
        return editor::poText({{context, source, text}});
    }

    /// What one of gettext's tools prints for an input; nothing if it fails.
    static std::optional<std::string> run(const QString& tool, const QStringList& arguments,
                                          const std::string& input) {
        QProcess process;
        process.start(tool, arguments);
        if (!process.waitForStarted()) {
            qFatal("The tests need gettext.");
        }
        process.write(QByteArray::fromStdString(input));
        process.closeWriteChannel();
        process.waitForFinished();
        return process.exitCode() == 0
                   ? std::optional(process.readAllStandardOutput().toStdString())
                   : std::nullopt;
    }

    static std::optional<std::string> compiled(const std::string& file) {
        return run("msgfmt", {"--check-format", "--endianness=little", "-o", "-", "-"}, file);
    }

    /// The translations that msgfmt ships, by "context|source", read from its binary file.
    static Json byMsgfmt(const std::string& file) {
        const std::string binary =
            compiled(run("msgcat", {"--to-code=UTF-8", "-"}, file).value()).value();
        const auto number = [&](std::size_t at) {
            return qFromLittleEndian<quint32>(&binary.at(at));
        };
        const auto text = [&](std::size_t table, std::size_t index) {
            return binary.substr(number(number(table) + 8 * index + 4),
                                 number(number(table) + 8 * index));
        };
        Json texts = Json::object();
        for (std::size_t index = 1; index < number(8); ++index) {
            std::string key = text(12, index);
            std::ranges::replace(key, '\4', '|');
            texts[key] = text(16, index);
        }
        return texts;
    }

    static Json byUs(const std::string& file) {
        Json texts = Json::object();
        for (const editor::PoEntry& one : must(editor::readPo(file, ""))) {
            if (!one.isHeader() && !one.isFuzzy && !one.text.empty()) {
                texts[one.context.empty() ? one.source : one.context + "|" + one.source] = one.text;
            }
        }
        return texts;
    }

private Q_SLOTS:
    void aFileMeansWhatItMeansToMsgfmt() {
        for (const std::string& file : {
                 po("msgid \"a\" msgstr \"b\" \"c\" # remark\nmsgid\n\"d\"\n  "
                    "msgstr\t\"e\\\nf\"\n"),
                 po("msgid \"a\"\nmsgstr \"\\x41\\101\\303\"\n\"\\251 \\t\\r\\\"\\\\n\"\n"),
                 po("#, c-format,fuzzy\nmsgid \"a\"\nmsgstr \"b\"\n\n#, not-fuzzy\n# fuzzy\nmsgid "
                    "\"c\"\nmsgstr \"d\"\n"),
                 po("#, fuzzy\n#~| msgid \"z\"\n#~ msgid \"a\"\n#~ msgstr \"b\"\n\nmsgid "
                    "\"c\"\nmsgstr \"d\"\n"),
                 po("#| msgctxt \"x\"\n#| msgid \"\"\n#| \"old\"\nmsgctxt \"m\"\nmsgid "
                    "\"a\"\nmsgstr \"b\"\n"),
                 "#, fuzzy\n" + po("msgid \"a\"\r\nmsgstr \"b\"\r\n"),
                 po("msgid \"a\"\nmsgstr \"\xAF\\263\"\n", "ISO-8859-2"),
                 po("msgid \"a\"\nmsgstr \"\xCA\xF0\"\n", "CP1251"),
                 po("msgid \"a\"\nmsgstr \"\x95\x5C\"\n", "SHIFT_JIS"),
             }) {
            QVERIFY(!byMsgfmt(file).empty());
            QCOMPARE(byUs(file), byMsgfmt(file));
            QCOMPARE(byUs(run("msgunfmt", {"-"}, compiled(file).value()).value()), byMsgfmt(file));
            QCOMPARE(byUs(run("msgcat", {"--width=20", "--indent", "--escape", "-"}, file).value()),
                     byMsgfmt(file));
        }
    }

    void whatMsgfmtRefusesIsRefusedByItsLine() {
        for (const char* entries :
             {"msgid \"a\"\nmsgstr \"\\q\"\n", "msgid \"a\"\nmsgstr \"say \"b\"\"\n",
              "msgid \"a\"\nmsgstr\n", "msgid \"a\"\nmsgstr[0] \"b\"\n",
              "msgid \"a\" msgid_plural \"b\"\nmsgstr \"c\"\n",
              "msgid \"a\" msgid_plural \"b\"\nmsgstr[1] \"c\"\n", "\nmsgctxt \"a\"\n",
              "msgid \"a\" msgstr \"b\"\nmsgstr \"c\"\n",
              "msgid \"a\" msgstr \"b\"\n<<<<<<< HEAD\n"}) {
            QVERIFY2(!compiled(po(entries)), entries);
            PLAYBENCH_CONTAINS(failureOf(editor::readPo(po(entries), "")), "Line 7: ");
        }
    }

    void aMarkOrAnOptionOverridesTheDeclaredCharset() {
        const std::string file = po(entry("", "a", "é"), "ISO-8859-2");
        QCOMPARE(byUs("\xEF\xBB\xBF" + file), Json({{"a", "é"}}));
        QCOMPARE(must(editor::readPo(file, "utf-8")).back().text, "é");
        QCOMPARE(byUs(po(entry("", "a", "é"), "CHARSET")), Json({{"a", "é"}}));
        PLAYBENCH_CONTAINS(failureOf(editor::readPo(po("", "klingon"), "")),
                           "the charset 'klingon'");
    }

    void msgmergesGuessIsKeptButNotShipped() {
        TranslatedGame game;
        const Sandbox sandbox;
        sandbox.write("game.pot", game.extracted("game.pot") + entry("LOAD", "Load game", ""));
        const std::string old = po(entry("enemies/bat/name", "Giant Bat", "Chauve-souris") +
                                   entry("SAVE", "Save game", "Sauver"));
        const std::string merged =
            run("msgmerge", {"--previous", "-q", "-", sandbox.path("game.pot").c_str()}, old)
                .value();
        QCOMPARE(game.take("fr.po", merged), "");
        QCOMPARE(game.shipped("fr"), Json::object());
        QCOMPARE(game.ownTexts(), Json({{"LOAD", "Load game"}}));
        PLAYBENCH_CONTAINS(problemsOf(game.project()), "of 'Giant Rat' is fuzzy");
        PLAYBENCH_CONTAINS(game.extracted("s.csv"), "enemies/rat/name,Giant Rat,\n");
        QVERIFY(game.comesBackUnchanged("fr.po") && game.comesBackUnchanged("s.csv"));
        const std::string again = game.extracted("fr.po");
        QCOMPARE(byMsgfmt(again), Json::object());
        game.take("fr.po", run("msgattrib", {"--clear-fuzzy", "-"}, again).value());
        QCOMPARE(game.shipped("fr")["enemies/rat/name"], Json("Chauve-souris"));
    }

    void aGuessDoesNotReplaceACheckedTranslation() {
        TranslatedGame game;
        const auto rat = [](const char* text) {
            return entry("enemies/rat/name", "Giant Rat", text);
        };
        game.take("fr.po", po(rat("Rat géant")));
        PLAYBENCH_CONTAINS(game.take("fr.po", po("#, fuzzy\n" + rat("Chat"))), "'Rat géant' stays");
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Rat géant"}}));
        game.take("fr.po", po("#, fuzzy\n" + rat("Rat géant")));
        QCOMPARE(game.shipped("fr"), Json::object());
    }

    void aGamesOwnCatalogComesBackAsItWas() {
        const std::string file =
            po(entry("menu", "Open", "Ouvrir") + entry("menu", "Close", "Fermer") +
               entry("door", "Open", "Ouverte") + entry("", "Open", "Ouvert") +
               entry("", "On/off", "Marche/arrêt") + entry("", "Later", ""));
        TranslatedGame game;
        QCOMPARE(game.take("fr.po", file), "");
        QCOMPARE(game.shipped("fr"), Json({{"menu|Open", "Ouvrir"},
                                           {"menu|Close", "Fermer"},
                                           {"door", "Ouverte"},
                                           {"Open", "Ouvert"},
                                           {"On/off", "Marche/arrêt"}}));
        QVERIFY(game.ownTexts().contains("Later") && game.comesBackUnchanged("fr.po"));
        QCOMPARE(byMsgfmt(game.extracted("fr.po")), byMsgfmt(file));
        QCOMPARE(game.take("fr.po", file + entry("door", "Shut", "Close")), "");
        QCOMPARE(game.shipped("fr")["door"], Json("Ouverte"));
        QCOMPARE(game.shipped("fr")["door|Shut"], Json("Close"));
    }

    void twoFilesMayShareAContext() {
        TranslatedGame game;
        const std::string ui = po(entry("verb", "Open", "Ouvrir"));
        const std::string hud = po(entry("verb", "Close", "Fermer"));
        game.take("ui.po", ui);
        PLAYBENCH_CONTAINS(game.take("hud.po", hud), "this entry gets the key 'verb|Close'");
        QCOMPARE(game.take("ui.po", ui) + game.take("hud.po", hud), "");
        QCOMPARE(game.shipped("fr"), Json({{"verb", "Ouvrir"}, {"verb|Close", "Fermer"}}));
        QCOMPARE(byMsgfmt(game.extracted("fr.po")),
                 Json({{"verb|Open", "Ouvrir"}, {"verb|Close", "Fermer"}}));
        game.take("map.pot", po(entry("noun", "Map", "")));
        game.take("bag.pot", po(entry("noun", "Bag", "")));
        QCOMPARE(game.ownTexts()["noun"], Json("Map"));
    }

    void aContextThatIsAKeyGetsItsNewTextByName() {
        TranslatedGame game;
        game.take("fr.po", po(entry("MENU_PLAY", "Play", "Jouer")));
        PLAYBENCH_CONTAINS(game.take("fr.po", po(entry("MENU_PLAY", "Start", "Lancer"))),
                           "The text of 'MENU_PLAY' was 'Play', and becomes 'Start'.");
        QCOMPARE(game.shipped("fr"), Json({{"MENU_PLAY", "Lancer"}}));
    }

    void anOldExtractedFileUndoesNothing() {
        TranslatedGame game;
        game.take("ui.csv", "keys,en,fr\nplay,Play,Jouer\n");
        const std::string old = game.extracted("fr.po");
        game.take("ui.csv", "keys,en,fr\nplay,Start,Lancer\n");
        PLAYBENCH_CONTAINS(game.take("fr.po", old), "its translation 'Lancer' stays");
        QCOMPARE(game.ownTexts(), Json({{"play", "Start"}}));
        QCOMPARE(game.shipped("fr"), Json({{"play", "Lancer"}}));
    }

    void anEntryWithoutAContextGoesByItsText() {
        TranslatedGame game;
        QCOMPARE(game.take("fr.po", po(entry("", "Giant Rat", "Rat géant"))), "");
        QCOMPARE(game.shipped("fr"), Json({{"enemies/rat/name", "Rat géant"}}));
    }

    void aFileOfTheSourceLanguageGivesKeysTheirTexts() {
        TranslatedGame game;
        QCOMPARE(game.take("fr.po", po(entry("", "HELLO", "Salut %s"))), "");
        QCOMPARE(game.take("en.po", po(entry("", "HELLO", "Hello %s"), "UTF-8", "en")), "");
        QCOMPARE(game.take("fr.po", po(entry("", "HELLO", "Bonjour %s"))), "");
        QCOMPARE(game.ownTexts(), Json({{"HELLO", "Hello %s"}}));
        QCOMPARE(problemsOf(game.project()), "");
        PLAYBENCH_CONTAINS(game.take("fr.po", po(entry("", "HELLO", "Salut"), "UTF-8", "en")),
                           "--type");
        PLAYBENCH_CONTAINS(game.take("de.po", po("")), "[other-language]");
    }

    void pluralFormsAreLeftOutByName() {
        PLAYBENCH_CONTAINS(
            TranslatedGame().take("fr.po", po("msgid \"a rat\"\nmsgid_plural \"rats\"\n"
                                              "msgstr[0] \"un rat\"\nmsgstr[1] \"des rats\"\n")),
            "Line 6: No text has plural forms, so 'a rat' is left out.");
    }

    void placeholdersAreJudgedAsMsgfmtDoes() {
        const std::vector<std::pair<std::string, std::string>> pairs = {
            {"%s has %d", "%s a %d"},
            {"%s has %d", "%d à %s"},
            {"%s has %d", "%2$d à %1$s"},
            {"%s has %d", "%2$d pour %s"},
            {"%s has %d", "%d"},
            {"%s", "%s %s"},
            {"%d%% off", "%d %% de moins"},
            {"%d%% off", "%d%"},
            {"%.1f s", "%5.2f s"},
            {"%d", "%i"},
            {"%d", "%f"},
            {"%(a)s %(b)d", "%(b)d %(a)s"},
            {"%(a)s", "%(b)s"},
            {"{1} of {2}", "{2} : {1}"},
            {"{1} of {2}", "{1}"},
            {"Hi {name}", "Salut {nom}"}};
        for (const auto& [source, text] : pairs) {
            const std::string file = po(editor::poText(
                {{.source = source, .text = text, .format = editor::gettextFormatOf(source)}}));
            QVERIFY2(editor::placeholderFault("KEY", source, text).empty() ==
                         compiled(file).has_value(),
                     text.c_str());
        }
    }

    void percentagesAndChoicesAreNoFault() {
        for (const auto& [source, text] :
             std::map<std::string, std::string>{{"50% damage", "50 % de dégâts"},
                                                {"100% sure", "100%ig sicher"},
                                                {"20%off", "%20 indirim"},
                                                {"Music: {1}%", "Musique : %{1}"},
                                                {"%1 of %2", "%2 içinde %1"},
                                                {"{n, plural, one {item} other {items}}",
                                                 "{n, plural, one {objet} other {objets}}"}}) {
            QCOMPARE(editor::placeholderFault("KEY", source, text), "");
        }
        QCOMPARE(editor::placeholderFault("KEY", "%1 of %2", "%1"),
                 "The translation lacks the placeholder %2.");
        PLAYBENCH_CONTAINS(editor::placeholderFault("KEY", "Hi {{name}}", "Salut {name}"),
                           "{{name}}");
    }

    void placeholdersMayBeInAChoiceOrHaveASpace() {
        const std::string coins = "{n, plural, one {# coin for {who}} other {{who}}}";
        QCOMPARE(editor::placeholderFault("KEY", coins, "{n, plural, one {# sou} other {# sous}}"),
                 "The translation lacks the placeholder {who}.");
        QCOMPARE(editor::placeholderFault("KEY", coins, "{who} : {n, plural, other {{n} sous}}"),
                 "");
        QCOMPARE(editor::placeholderFault("KEY", "Hi {player name}", "Salut"),
                 "The translation lacks the placeholder {player name}.");
    }

    void namedPlaceholdersOfOtherEnginesCount() {
        PLAYBENCH_CONTAINS(editor::placeholderFault("KEY", "Hi $name", "Salut $nom"),
                           "lacks the placeholder $name");
        PLAYBENCH_CONTAINS(editor::placeholderFault("KEY", "Hi %FOE%", "Salut"),
                           "lacks the placeholder %FOE%");
        QCOMPARE(editor::placeholderFault("KEY", "$5 for %FOE%", "5 $ pour %FOE%"), "");
    }

    void aContextMayAlsoBeATextOfTheFile() {
        TranslatedGame game;
        game.take("fr.po", "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Ouvrir\"\n\nmsgid "
                           "\"door\"\nmsgstr \"porte\"\n");
        QCOMPARE(game.shipped("fr"), Json({{"door|Open", "Ouvrir"}, {"door", "porte"}}));
    }

    void importAndValidationBothWarnOfAPlaceholder() {
        TranslatedGame game;
        PLAYBENCH_CONTAINS(
            game.take("ui.csv",
                      "keys,en,fr\nproject/project/phrases/wave_of,Wave {1} of {2},Vague {1}\n"),
            "Cell C2 (fr): The translation lacks the placeholder {2}.");
        PLAYBENCH_CONTAINS(problemsOf(game.project()), "[placeholder-mismatch]");
    }
};

const Suite<GettextTest> gettextSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "gettext_test.moc"
