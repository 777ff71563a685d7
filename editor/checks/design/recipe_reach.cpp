#include "editor/checks/checks.h"
#include "editor/checks/survey/name_index.h"
#include "editor/checks/survey/recipe_parts.h"
#include "editor/checks/survey/topics.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

namespace playbench::editor {
namespace {

double maximumOf(Inspection& record, const RecordKey& key) {
    return numberAt(record.valueOf(key), key.type == "items" ? "/max_count" : "/max_level", 1000);
}

std::string nameOfPart(const Inspection& record, const RecipePart& part) {
    return "the " + record.singular(part.key.type) + " " + inQuotes(part.key.id);
}

Fix lowerTo(const Inspection& record, const RecipePart& part, double level) {
    return {"Ask for level " + formatNumber(level), Fix::Kind::Set, record.key(), part.levelPointer,
            formatNumber(level)};
}

std::optional<Fix> wayToOffer(Inspection& record, const RecordKey& mode, const RecordKey& key) {
    if (key.type != "upgrades") {
        return std::nullopt;
    }
    if (numberAt(record.valueOf(mode), "/level_ups/choices") <= 0) {
        return std::nullopt;
    }
    if (!poolHolds(record.valueOf(mode), "/level_ups/upgrades", key.id)) {
        return Fix{"Offer " + key.id + " at level-ups", Fix::Kind::Append, mode,
                   "/level_ups/upgrades", Json(key.id).dump()};
    }
    if (numberAt(record.valueOf(key), "/weight", 1) <= 0) {
        return Fix{"Give " + key.id + " a weight of 1", Fix::Kind::Set, key, "/weight", "1"};
    }
    return std::nullopt;
}

RecordKey modeOfBit(Inspection& record, int bit) {
    return {"modes", record.namesIn(about(Topic::ModeOfBit, bit, bit)).all().front()};
}

/// Whether a player of one mode can make the inspected recipe.
class RecipeInMode {
public:
    RecipeInMode(Inspection& record, int modeBit)
        : record_(record), modeBit_(modeBit), parts_(partsOf(&record.value())) {}

    bool canBeMade() {
        return std::ranges::all_of(
                   parts_, [&](const RecipePart& part) { return reached(part) >= part.level; }) &&
               obstacle().empty();
    }

    /// How near a player comes: the share of each ingredient's level, added up.
    double progress() {
        return std::min(1.0, reached(parts_[0]) / parts_[0].level) +
               std::min(1.0, reached(parts_[1]) / parts_[1].level);
    }

    void reportShortfalls() {
        const RecordKey mode = modeOfBit(record_, modeBit_);
        const std::string lead = inQuotes(record_.key().id) + " cannot be reached: ";
        const Modes characters = record_.modesWhere(appears(mode)) & projectModes;
        for (const RecipePart& part : parts_) {
            const double level = reached(part);
            const bool isOthers = std::ranges::any_of(bitsOf(characters), [&](int bit) {
                return RecipeInMode(record_, bit).reached(part) > level;
            });
            const std::string nothing = lead +
                                        (isOthers ? "for the character who comes nearest, " : "") +
                                        "nothing in the mode " + inQuotes(mode.id);
            if (level <= 0) {
                record_.warning(code, part.pointer,
                                nothing + " offers, sells or gives " + nameOfPart(record_, part) +
                                    ".",
                                wayToOffer(record_, mode, part.key));
            } else if (level < part.level) {
                record_.warning(code, part.levelPointer,
                                nothing + " takes " + nameOfPart(record_, part) + " past level " +
                                    formatNumber(level) + ".",
                                lowerTo(record_, part, level));
            }
        }
        if (const std::string why = obstacle(); !why.empty()) {
            record_.warning(code, "/result",
                            lead + "in the mode " + inQuotes(mode.id) + ", " + why + ".");
        }
    }

private:
    static constexpr auto code = "unreachable-recipe";

    bool has(Topic system) { return ((record_.modesWhere(about(system)) >> modeBit_) & 1U) != 0; }

    double reached(const RecipePart& part) {
        return record_.totalIn(about(Topic::Levels, part.key), modeBit_);
    }

    std::string obstacle() {
        if (!has(Topic::EvolutionDelivery)) {
            return "weapons evolve from chests, and no enemy has a 'chest_chance'";
        }
        const bool needsTwo = parts_[1].key.type == "weapons" && parts_[1].key != parts_[0].key;
        return needsTwo && !has(Topic::TwoWeapons) ? "a player has only one weapon slot" : "";
    }

    Inspection& record_;
    int modeBit_;
    std::array<RecipePart, 2> parts_;
};

/// Reports the first mode that names the recipe and cannot make it, or else the first of those that
/// take every recipe, if no mode can.
void checkModes(Inspection& record) {
    const Modes takeAll = record.modesWhere(about(Topic::Listed, "evolutions"));
    std::optional<int> failing;
    bool isMadeSomewhere = false;
    for (Modes left = record.modesWhere(appears(record.key())) & projectModes; left != 0;) {
        const Modes own =
            left & record.modesWhere(appears(modeOfBit(record, std::countr_zero(left))));
        left &= ~own;
        const int best = std::ranges::max(
            bitsOf(own), {}, [&](int bit) { return RecipeInMode(record, bit).progress(); });
        if (RecipeInMode(record, best).canBeMade()) {
            isMadeSomewhere = true;
        } else if ((takeAll & own) == 0) {
            return RecipeInMode(record, best).reportShortfalls();
        } else {
            failing = failing.value_or(best);
        }
    }
    if (failing && !isMadeSomewhere) {
        RecipeInMode(record, *failing).reportShortfalls();
    }
}

/// Returns whether the part exists, and can have the level.
bool checkMaximum(Inspection& record, const RecipePart& part) {
    const double maximum = maximumOf(record, part.key);
    if (part.level > maximum && maximum >= 1) {
        record.warning("level-beyond-maximum", part.levelPointer,
                       inQuotes(record.key().id) + " cannot be reached: it needs " +
                           nameOfPart(record, part) + " at level " + formatNumber(part.level) +
                           ", but its maximum is " + formatNumber(maximum) + ".",
                       lowerTo(record, part, maximum));
    }
    return record.valueOf(part.key) != nullptr && part.level <= maximum;
}

} // namespace

void checkRecipeReach(Inspection& record) {
    if (record.key().type != "evolutions" || record.hasErrorWithin("")) {
        return;
    }
    bool areSound = true;
    for (const RecipePart& part : partsOf(&record.value())) {
        areSound = checkMaximum(record, part) && areSound;
    }
    if (areSound) {
        checkModes(record);
    }
}

} // namespace playbench::editor
