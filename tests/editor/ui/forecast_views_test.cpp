#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

void setInEditor(Editor& editor, const editor::RecordKey& key, const std::string& pointer,
                 const Json& value) {
    editor.document().apply(setField(editor.document().project(), key, pointer, value));
}

class ForecastViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression("qrc:/")); }

    void theTimelineShowsBothExtremesAndMarksWhatIsOpenEnded() {
        constexpr int waves = 20;
        Editor editor;
        setInEditor(editor, {"wave_tables", "main"}, "/waves/0/min_alive", 10);
        // Eight groups that fill up to ten, or ten and then seven groups of two.
        QTRY_COMPARE(editor.shown("cells", 0, "label"), "80");
        QCOMPARE(editor.shown("cells", 6 * waves, "label"), "24");
        // Spawners summon for as long as they live.
        QVERIFY(editor.shown("cells", waves + 9, "label").endsWith("+"));
    }

    void theRostersTimeToKillFollowsEdits() {
        Editor editor;
        editor.select("enemies/boss");
        editor.clickItem("choice sentinel");
        setInEditor(editor, {"stats", "crit_chance"}, "/base", 0);
        setInEditor(editor, {"enemies", "boss"}, "/max_health", 13 * 20);
        setInEditor(editor, {"weapons", "projectile"}, "/attack",
                    {{"kind", "strike"}, {"count", 5}});
        // Four volleys of five, half a second apart.
        QTRY_COMPARE(editor.shown("cards", 0, "killTime"), "1.52 s");
        setInEditor(editor, {"characters", "sentinel"}, "/weapons", Json::array());
        QTRY_COMPARE(editor.shown("cards", 0, "killTime"), "–");
    }

    void theLastOfTenThousandHugeWavesIsShown() {
        Editor editor("arena");
        const editor::RecordKey table = {"wave_tables", "main"};
        for (const auto& [field, value] : std::map<std::string, Json>{{"last_wave", 10'000},
                                                                      {"total", 0},
                                                                      {"group_size", 100'000},
                                                                      {"max_alive", 100'000},
                                                                      {"spawn_interval", 0.001}}) {
            setInEditor(editor, table, "/rules/" + field, value);
        }
        editor.select("wave_tables/main", "/rules/9999");
        // A group in each tick of 20 s.
        QTRY_COMPARE(editor.shown("cells", 0, "label"), "120M");
    }
};

const Suite<ForecastViewsTest> forecastViewsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "forecast_views_test.moc"
