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
        std::string& row =
            rows.emplace_back(std::string(id).append(",Pest ").append(id).append(",10"));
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

/// An import takes every filled cell, and removes nothing.
void importPests(PestTable& table, const PestTable& file) {
    for (const auto& [id, row] : file) {
        auto& fields = table[id];
        for (const auto& [field, value] : row) {
            fields[field] = value;
        }
    }
}

/// A link, and what the rules say that its baseline, file and project hold.
class PestRounds {
public:
    explicit PestRounds(unsigned seed)
        : random_(seed), pests_(survivors(), "enemies.csv", csvOfPests(file_, random_)) {}

    void edit() {
        editPests(file_, random_);
        editPests(own_, random_);
        fillRowsAddedOnBothSides(base_, own_, file_);
        pests_.project = withPests(pests_.project, own_);
    }

    /// Each step returns what went against the rules; empty if nothing.
    std::string sync() {
        const Side side = random_() % 2 == 0 ? Side::Ours : Side::Theirs;
        std::ptrdiff_t conflicts = 0;
        own_ = mergedPests(base_, own_, file_, side, conflicts);
        base_ = file_;
        const std::string asked = pests_.sync(csv(), side);
        return std::ranges::count(asked, ' ') != conflicts ? "sync asked " + asked
               : pests_.differences(csv()).hasFileChanged  ? "sync left changes"
                                                           : faultInProject();
    }

    std::string extract() {
        std::ptrdiff_t conflicts = 0;
        const bool isPending =
            mergedPests(base_, own_, file_, Side::Ours, conflicts) != own_ || conflicts != 0;
        if (pests_.objectionToExtracting(csv()).empty() == isPending) {
            return isPending ? "extract overwrites changes" : "extract is refused";
        }
        if (isPending) {
            return "";
        }
        base_ = file_ = own_;
        // Only the pests, as in the files of the other steps.
        const Project whole = pests_.project;
        std::vector<editor::Patch> others;
        for (const editor::RecordPtr& enemy : survivors().records("enemies")) {
            others.push_back({enemy->key, whole.find(enemy->key), nullptr});
        }
        pests_.project = whole.with(others);
        const std::string bytes = pests_.extract("enemies");
        pests_.project = pests_.project.with(editor::ChangeSet{"", others}.inverted().patches);
        return pests_.differences(bytes).hasFileChanged ? "extract left changes" : faultInProject();
    }

    std::string import() {
        importPests(own_, file_);
        importPests(base_, file_);
        pests_.import(csv());
        return faultInProject();
    }

    std::string anyStep() {
        const auto kind = random_() % 4;
        if (kind == 0) {
            // Without edits in the file, so that it is not refused every time.
            const std::string fault = sync();
            editPests(own_, random_);
            pests_.project = withPests(pests_.project, own_);
            return fault.empty() ? extract() : fault;
        }
        return kind == 1 ? extract() : kind == 2 ? import() : sync();
    }

private:
    std::string csv() { return csvOfPests(file_, random_); }

    std::string faultInProject() const {
        const auto patches = patchesBetween(pests_.project, withPests(pests_.project, own_));
        return patches.empty() ? "" : "wrong values in " + patches.front().key.name();
    }

    std::mt19937 random_;
    PestTable file_ = {{"pest0", {{"xp_value", 1}}}, {"pest1", {{"move_speed", 2}}}};
    PestTable own_ = file_;
    PestTable base_ = file_;
    LinkedSheet pests_;
};

void playPestRounds(int rounds, std::string (PestRounds::*step)()) {
    for (unsigned seed = 1; seed <= 25; ++seed) {
        PestRounds pests(seed);
        for (int round = 0; round < rounds; ++round) {
            pests.edit();
            const std::string fault = (pests.*step)();
            QVERIFY2(fault.empty(),
                     qPrintable(
                         QString("seed %1, round %2: %3").arg(seed).arg(round).arg(fault.c_str())));
        }
    }
}

class LinksPropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomEditsOnBothSidesMergeByTheRules() { playPestRounds(8, &PestRounds::sync); }
    void extractsAndImportsBetweenSyncsKeepTheRules() { playPestRounds(16, &PestRounds::anyStep); }
};

const Suite<LinksPropertyTest> linksPropertySuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "links_property_test.moc"
