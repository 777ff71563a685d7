#include "tests/editor/exchange/linked_sheet.h"
#include "tests/support/suite.h"

#include <random>

namespace playbench::tests {
namespace {

using editor::Side;

/// Enemies as numbers by id and field, to work out a merge apart from the code under test.
using PestTable = std::map<std::string, std::map<std::string, int>>;
constexpr std::array pestFields = {"move_speed", "xp_value", "contact_damage"};

std::string csvOfPests(const PestTable& table, std::mt19937& random) {
    std::vector<std::string> rows;
    for (const auto& [id, fields] : table) {
        std::string& row = rows.emplace_back(id + ",Pest " + id + ",10");
        for (const char* field : pestFields) {
            row.append(",").append(fields.contains(field) ? std::to_string(fields.at(field)) : "");
        }
    }
    std::ranges::shuffle(rows, random);
    std::string text = "id,name,max_health,move_speed,xp_value,contact_damage\n";
    for (const std::string& row : rows) {
        text.append(row).append("\n");
    }
    return text;
}

/// Few ids and values, so that the two sides often meet. The first row is never removed.
void editPests(PestTable& table, std::mt19937& random) {
    for (auto edits = random() % 4; edits > 0; --edits) {
        const std::string id = "pest" + std::to_string(random() % 5);
        const char* field = pestFields.at(random() % pestFields.size());
        const auto kind = random() % 6;
        if (kind == 0 && id != "pest0") {
            table.erase(id);
        } else if (kind == 1) {
            table[id].erase(field);
        } else {
            table[id][field] = static_cast<int>(1 + random() % 3);
        }
    }
}

/// So that the baseline holds only what cells gave. What it does with other values is tested apart.
void fillRowsAddedOnBothSides(const PestTable& base, const PestTable& own, PestTable& file) {
    for (auto& [id, row] : file) {
        if (!base.contains(id) && own.contains(id)) {
            row.insert(own.at(id).begin(), own.at(id).end());
        }
    }
}

template <class Map>
std::optional<typename Map::mapped_type> entryOfPests(const Map& map, const std::string& key) {
    return map.contains(key) ? std::optional(map.at(key)) : std::nullopt;
}

template <class Value>
Value mergedByRule(const Value& base, const Value& ours, const Value& theirs, Side side,
                   std::ptrdiff_t& conflicts) {
    if (ours == theirs || base == theirs) {
        return ours;
    }
    conflicts += base != ours ? 1 : 0;
    return base == ours || side == Side::Theirs ? theirs : ours;
}

PestTable mergedPests(const PestTable& base, const PestTable& ours, const PestTable& theirs,
                      Side side, std::ptrdiff_t& conflicts) {
    PestTable merged;
    for (const std::string id : {"pest0", "pest1", "pest2", "pest3", "pest4"}) {
        if (!ours.contains(id) || !theirs.contains(id)) {
            if (const auto row = mergedByRule(entryOfPests(base, id), entryOfPests(ours, id),
                                              entryOfPests(theirs, id), side, conflicts)) {
                merged[id] = *row;
            }
            continue;
        }
        auto& row = merged[id];
        for (const char* field : pestFields) {
            const auto old = base.contains(id) ? entryOfPests(base.at(id), field) : std::nullopt;
            if (const auto value =
                    mergedByRule(old, entryOfPests(ours.at(id), field),
                                 entryOfPests(theirs.at(id), field), side, conflicts)) {
                row[field] = *value;
            }
        }
    }
    return merged;
}

Project withPests(Project project, const PestTable& table) {
    for (int number = 0; number < 5; ++number) {
        const std::string id = "pest" + std::to_string(number);
        Json value = table.contains(id) ? Json(table.at(id)) : Json::object();
        value["name"] = "Pest " + id;
        value["max_health"] = 10;
        if (table.contains(id) || project.find({"enemies", id})) {
            project = withFile(project, "enemies/" + id,
                               table.contains(id) ? value.dump().c_str() : nullptr);
        }
    }
    return project;
}

class LinksPropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomEditsOnBothSidesMergeByTheRules() {
        for (unsigned seed = 1; seed <= 25; ++seed) {
            std::mt19937 random(seed);
            PestTable file = {{"pest0", {{"xp_value", 1}}}, {"pest1", {{"move_speed", 2}}}};
            PestTable own = file;
            LinkedSheet pests(survivors(), "enemies.csv", csvOfPests(file, random));
            for (int round = 0; round < 8; ++round) {
                const PestTable base = file;
                editPests(file, random);
                editPests(own, random);
                fillRowsAddedOnBothSides(base, own, file);
                pests.project = withPests(pests.project, own);
                const Side side = random() % 2 == 0 ? Side::Ours : Side::Theirs;
                std::ptrdiff_t conflicts = 0;
                own = mergedPests(base, own, file, side, conflicts);
                const std::string asked = pests.sync(csvOfPests(file, random), side);
                const std::string place = "seed " + std::to_string(seed) + ", round " +
                                          std::to_string(round) + ", asked " + asked;
                QVERIFY2(std::ranges::count(asked, ' ') == conflicts, place.c_str());
                QVERIFY2(patchesBetween(pests.project, withPests(pests.project, own)).empty(),
                         place.c_str());
                QVERIFY2(!pests.differences(csvOfPests(file, random)).hasFileChanged,
                         place.c_str());
            }
        }
    }
};

const Suite<LinksPropertyTest> linksPropertySuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "links_property_test.moc"
