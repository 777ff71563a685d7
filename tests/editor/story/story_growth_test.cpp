#include "editor/story/story_check.h"
#include "tests/support/levels.h"
#include "tests/support/stories.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// Work is counted, so a story that is proven within a budget in step with its size shows that the
/// work grows no faster.
std::string findingsWithin(const Project& project, int size, int workForEach) {
    std::string text;
    for (const auto& finding : editor::story::checkStory(*contentOf(project), nullptr,
                                                         std::int64_t{size} * workForEach)) {
        text += text.size() < 500 ? finding.place.key.name() + ": " + finding.message + "\n" : "";
    }
    return text;
}

class StoryGrowthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void linesThatAreSaidOnce() {
        constexpr int size = 4000;
        for (const bool runsOn : {false, true}) {
            Json lines = Json::array();
            for (int line = 0; line < size; ++line) {
                const std::string flag = "said_" + std::to_string(line);
                lines.push_back(
                    {{"text", "Hello."},
                     {"condition", "not flag:" + flag},
                     {"action", "give_gold:1; set_flag:" + flag},
                     {"next", runsOn && line + 1 < size ? Json(line + 1) : Json("end")}});
            }
            QCOMPARE(findingsWithin(storyOf({{"dialogues/elder", {{"lines", lines}}}}), size, 1000),
                     "");
        }
    }

    void chestsThatAreAlike() {
        constexpr int size = 1000;
        std::vector<Json> chests;
        chests.reserve(size);
        for (int index = 0; index < size; ++index) {
            chests.push_back(
                placed({{"kind", "chest"}, {"item", "gem"}}, {index % 100, index / 100}));
        }
        const Project project =
            storyOf({{"items/gem", {{"name", "Gem"}, {"item_type", "key_item"}}},
                     {"modes/main", {{"win_condition", "has_item:gem"}}}},
                    chests);
        QCOMPARE(findingsWithin(project, size, 1000), "");
    }

    void aChainOfSideQuests() {
        constexpr int size = 100;
        QCOMPARE(findingsWithin(with(largeStory(size), "modes/main/win_condition", R"("")"), size,
                                200'000),
                 "");
    }

    void aLongChainOfQuests() {
        constexpr int size = 400;
        std::map<std::string, Json> records;
        for (int index = 0; index < size; ++index) {
            const std::string id = "q" + std::to_string(index);
            records["quests/" + id] = {{"title", id}, {"objectives", {{{"id", "go"}}}}};
            if (index > 0) {
                records["quests/" + id]["prerequisites"] = {"q" + std::to_string(index - 1)};
            }
            records["npcs/" + id] = {{"quest", id}};
            records["dialogues/" + id] = {
                {"lines", {{{"text", "Go."}, {"action", "progress:" + id + ".go"}}}}};
        }
        QCOMPARE(findingsWithin(storyOf(records), size, 10'000), "");
    }

    void aStoryTooLargeToBuildSaysSo() {
        constexpr int size = 800;
        std::map<std::string, Json> records;
        std::vector<Json> enemies;
        for (int index = 0; index < size; ++index) {
            const std::string id = "e" + std::to_string(index);
            records["enemies/" + id] = {{"name", id}, {"max_health", 1}};
            records["modes/main"]["triggers"].push_back(
                {{"on", "kill"}, {"action", "set_flag:" + id}});
            enemies.push_back(
                placed({{"kind", "enemy"}, {"enemy", id}}, {index % 100, index / 100}));
        }
        QCOMPARE(findingsOf(storyOf(records, enemies)), "not-proven modes/main");
    }
};

const Suite<StoryGrowthTest> storyGrowthSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "story_growth_test.moc"
