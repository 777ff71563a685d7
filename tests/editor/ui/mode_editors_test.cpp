#include "runtime/save/save_slot.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

#include <SDL.h>

namespace playbench::tests {

namespace {

class ModeEditorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSystemIsSwitchedOnAndItsClashShowsOnItsCard() {
        Editor editor;
        editor.select("modes/main");
        editor.clickItem("switch Lanes");
        QCOMPARE(editor.value("modes/main", "/defense/lanes"), Json(true));
        QTRY_VERIFY(editor.shown("systems", 2, "problem").contains("has a lane"));
        QVERIFY(editor.undoesToTheSample());
        editor.clickItem("switch Shop");
        QCOMPARE(editor.value("modes/main", "/shop"), Json());
        editor.clickItem("switch Shop");
        QCOMPARE(editor.value("modes/main", "/shop"), Json("main"));
        editor.document().apply(editor::setField(editor.document().project(), {"modes", "main"},
                                                 "/level_ups/choices", 5));
        editor.clickItem("switch Level-ups");
        editor.clickItem("switch Level-ups");
        QCOMPARE(editor.value("modes/main", "/level_ups/choices"), Json(5));
        editor.clickItem("switch Director");
        QTRY_COMPARE(editor.shown("legend", 0, "label"), "is never hurt");
    }

    void aSystemThatIsSwitchedOffKeepsItsSettingsInTheFile() {
        Editor editor("roguelike");
        const std::string mode =
            "modes/" + editor.value("project", "/default_mode").get<std::string>();
        const Json before = editor.value(mode, "");
        editor.select(mode);
        editor.clickItem("switch Floors");
        QCOMPARE(editor.value(mode, "/floors"), Json::array());
        editor.trigger("save");
        editor.reopen();
        editor.select(mode);
        editor.clickItem("switch Floors");
        QCOMPARE(editor.value(mode, ""), before);
    }

    void aSystemThatNeedsARecordMakesOneInTheSameStep() {
        Editor editor("siege");
        editor.select("modes/main");
        editor.clickItem("switch Floors");
        QCOMPARE(editor.value("modes/main", "/floors/0/generator"), Json("main"));
        QVERIFY(editor.document().project().find({"generators", "main"}));
        QVERIFY(editor.undoesToTheSample());
    }

    void theTimelineShowsRulesAndEndlessWavesAndMakesATable() {
        Editor editor("arena");
        editor.select("wave_tables/main");
        editor.clickItem("wave 22");
        QCOMPARE(editor.shown("cells", 0, "label"), "3");
        QCOMPARE(editor.shown("cells", 21, "label"), "20");
        QCOMPARE(editor.shown("cells", 24, "label"), "30");
        QCOMPARE(editor.shown("marks", 4, "bosses"), "1");
        editor.clickItem("turnIntoTable");
        QCOMPARE(editor.value("wave_tables/main", "/waves").size(), 20);
        QCOMPARE(editor.value("wave_tables/main", "/waves/9/bosses"),
                 Json::array({"lobster_king"}));
        QCOMPARE(editor.value("wave_tables/main", "/rules/last_wave"), Json(20));
        QVERIFY(editor.undoesToTheSample());
    }

    void skillsAndUpgradesAreWiredInTheGraph() {
        for (const auto& [id, type, from, to] : std::vector<std::array<std::string, 4>>{
                 {"roguelike", "skills", "edge", "savings"},
                 {"siege", "upgrades", "boulders", "fire_mage"}}) {
            Editor editor(id);
            const std::string record = std::string(type).append("/").append(to);
            editor.select(record);
            editor.clickItem("fit");
            editor.drag(editor.centreOf("unlocks " + QString::fromStdString(from)),
                        editor.centreOf("title " + QString::fromStdString(to)));
            QCOMPARE(editor.value(record, "/prerequisites"), Json::array({from}));
        }
    }

    void theTagViewShowsWhatCanBeCompletedAndMakesSynergies() {
        Editor editor("roguelike");
        editor.select("synergies/menagerie");
        editor.clickItem("pair 1 1");
        QCOMPARE(editor.shown("tags", 1, "label"), "companion");
        QCOMPARE(editor.shown("pairs", 2, "label"), "✓ Menagerie");
        editor.document().apply(editor::setField(editor.document().project(),
                                                 {"synergies", "menagerie"}, "/needs/0/count", 9));
        QTRY_COMPARE(editor.shown("pairs", 2, "label"), "✗ Menagerie");
        editor.clickItem("pair 0 1");
        QCOMPARE(editor.value("synergies/blood_companion", "/needs/1/tag"), Json("companion"));
    }

    void theProfilePanelShowsEditsAndResetsTheTestersProfile() {
        Editor editor("roguelike");
        editor.find<QDockWidget>("profile")->show();
        editor.find<QDockWidget>("profile")->raise();
        QTRY_VERIFY(editor.window().findChild<QSpinBox*>("bank") != nullptr);
        editor.find<QSpinBox>("bank")->setValue(700);
        editor.find<QSpinBox>("skills/endurance")->setValue(2);
        editor.find<QCheckBox>("weapons/storm_rod")->setChecked(true);
        editor.trigger("play");
        QCOMPARE(editor.world().players[0].profile.bank, 700);
        QCOMPARE(editor.world().players[0].profile.unlocked.size(), 1);
        QTest::keyClick(Editor::focus(), Qt::Key_Return);
        QTRY_COMPARE(editor.find<QSpinBox>("bank")->value(), 660);
        QVERIFY(!editor.document().isModified());
        editor.answerQuestion(QMessageBox::Yes);
        editor.find<QPushButton>("resetProfiles")->click();
        QCOMPARE(editor.find<QSpinBox>("bank")->value(), 0);
        QCOMPARE(editor.playtestPanel().playtest().game(), nullptr);
    }

    void twoPlayersOnSeparateDevicesShareTheArena() {
        Editor editor("arena");
        editor.document().apply(editor::setField(editor.document().project(),
                                                 {"wave_tables", "main"}, "/rules/total", 1));
        editor.document().apply(editor::setField(editor.document().project(), {"modes", "main"},
                                                 "/waves/announce_time", 0));
        editor.find<QSpinBox>("players")->setValue(2);
        editor.trigger("play");
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        SDL_Joystick* pad = SDL_JoystickOpen(device);
        const auto push = [&](SDL_GameControllerButton button) {
            for (const std::uint8_t state : {1, 0}) {
                SDL_JoystickSetVirtualButton(pad, button, state);
                QTest::qWait(120);
            }
        };
        auto& world = const_cast<sim::World&>(editor.world());
        QTest::qWait(400);
        QCOMPARE(world.offers.at(0).player, 0);
        QTest::keyClick(Editor::focus(), Qt::Key_D);
        QTest::keyClick(Editor::focus(), Qt::Key_Space);
        QTRY_COMPARE(world.offers.size(), 1);
        push(SDL_CONTROLLER_BUTTON_A);
        push(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
        push(SDL_CONTROLLER_BUTTON_A);
        QTRY_COMPARE(world.livingEnemies, 1);
        QCOMPARE(std::pair(world.players[0].profile.bank, world.players[1].profile.bank),
                 std::pair(500, 350));

        const sim::Row second = sim::rowOf(world, world.players[1].body);
        const Vec2 waiting = world.actors.position(second);
        QTest::keyPress(Editor::focus(), Qt::Key_A);
        QTRY_VERIFY(world.actors.x[0] < 540);
        QTest::keyRelease(Editor::focus(), Qt::Key_A);
        QCOMPARE(world.actors.position(second), waiting);
        world.actors.place(2, waiting + Vec2{0, 50});
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, INT16_MAX);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 1);
        QTRY_COMPARE(world.wave.phase, sim::WavePhase::Clear);
        QCOMPARE(std::pair(world.players[0].gold, world.players[1].gold), std::pair(30, 40));
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(device);
    }
};

const Suite<ModeEditorsTest> modeEditorsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "mode_editors_test.moc"
