#include "editor/checks/checks.h"
#include "editor/checks/design/recipe_parts.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

double maximumOf(Inspection& record, const RecordKey& key) {
    return numberAt(record.valueOf(key), key.type == "items" ? "/max_count" : "/max_level", 1000);
}

/// How far a player of one mode can take a weapon, upgrade or item.
class Reach {
public:
    Reach(Inspection& record, const RecordKey& mode)
        : record_(record), mode_(record.valueOf(mode)) {}

    /// 0 if it cannot be had at all.
    double levelOf(const RecordKey& key) {
        // What is still being worked out counts as 0, which ends a circle of recipes.
        if (const auto [known, isNew] = levels_.emplace(key, 0); !isNew) {
            return known->second;
        }
        const double maximum = maximumOf(record_, key);
        double level = isOffered(key) ? maximum : 0;
        for (const RecordKey& user : record_.usersOf(key)) {
            for (const Reference& reference : record_.referencesBetween(user, key)) {
                level += levelsFrom(user, reference, maximum);
            }
        }
        return levels_[key] = std::min(level, maximum);
    }

private:
    bool isOffered(const RecordKey& key) {
        if (key.type == "items") {
            return sells(record_, {"shops", textAt(mode_, "/shop")}, key);
        }
        return key.type == "upgrades" && numberAt(mode_, "/level_ups/choices") > 0 &&
               poolHolds(mode_, "/level_ups/upgrades", key.id) &&
               numberAt(record_.valueOf(key), "/weight", 1) > 0;
    }

    double levelsFrom(const RecordKey& user, const Reference& reference, double maximum) {
        if (reference.place == Reference::Place::Script) {
            return reference.isGift ? maximum : 0;
        }
        if (user.type == "characters" && reference.pointer.starts_with("/weapons/")) {
            return poolHolds(mode_, "/characters", user.id) &&
                           starters_.insert(reference.target).second
                       ? 1
                       : 0;
        }
        if (user.type == "items" && reference.pointer == "/weapon") {
            return levelOf(user);
        }
        if (user.type == "evolutions" && reference.pointer == "/result" &&
            poolHolds(mode_, "/evolutions/recipes", user.id)) {
            // Whether that recipe can be made is its own check's business.
            return maximum;
        }
        return 0;
    }

    Inspection& record_;
    const Json* mode_;
    std::map<RecordKey, double> levels_;
    /// However many characters start with a weapon, that is one level.
    std::set<RecordKey> starters_;
};

std::optional<Fix> wayToOffer(Inspection& record, const RecordKey& mode, const RecordKey& key) {
    if (key.type != "upgrades") {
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

/// The first mode that names the recipe and cannot make it, or else the first of those that take
/// every recipe, if none of them can. With it comes the level that the part does reach there.
std::optional<std::pair<RecordKey, double>> findShortfall(Inspection& record,
                                                          const RecipePart& part) {
    std::optional<std::pair<RecordKey, double>> shortfall;
    bool isMadeSomewhere = false;
    for (const RecordKey& mode : record.keysOf("modes")) {
        if (!poolHolds(record.valueOf(mode), "/evolutions/recipes", record.key().id)) {
            continue;
        }
        const double reached = Reach(record, mode).levelOf(part.key);
        if (reached >= part.level) {
            isMadeSomewhere = true;
        } else if (!listAt(record.valueOf(mode), "/evolutions/recipes").empty()) {
            return {{mode, reached}};
        } else if (!shortfall) {
            shortfall = {mode, reached};
        }
    }
    return isMadeSomewhere ? std::nullopt : shortfall;
}

void checkPart(Inspection& record, const RecipePart& part) {
    const std::string lead = inQuotes(record.key().id) + " cannot be reached: ";
    const std::string name = "the " + record.singular(part.key.type) + " " + inQuotes(part.key.id);
    const auto lowerTo = [&](double level) {
        return Fix{"Ask for level " + formatNumber(level), Fix::Kind::Set, record.key(),
                   part.levelPointer, formatNumber(level)};
    };
    if (const double maximum = maximumOf(record, part.key); part.level > maximum && maximum >= 1) {
        record.warning("level-beyond-maximum", part.levelPointer,
                       lead + "it needs " + name + " at level " + formatNumber(part.level) +
                           ", but its maximum is " + formatNumber(maximum) + ".",
                       lowerTo(maximum));
    } else if (const auto shortfall = findShortfall(record, part);
               shortfall && shortfall->second > 0) {
        record.warning("unreachable-recipe", part.levelPointer,
                       lead + "nothing in the mode " + inQuotes(shortfall->first.id) + " takes " +
                           name + " past level " + formatNumber(shortfall->second) + ".",
                       lowerTo(shortfall->second));
    } else if (shortfall) {
        record.warning("unreachable-recipe", part.pointer,
                       lead + "nothing in the mode " + inQuotes(shortfall->first.id) +
                           " offers, sells or gives " + name + ".",
                       wayToOffer(record, shortfall->first, part.key));
    }
}

} // namespace

void checkRecipeReach(Inspection& record) {
    if (record.key().type != "evolutions" || record.hasErrorWithin("")) {
        return;
    }
    for (const RecipePart& part : partsOf(&record.value())) {
        if (record.valueOf(part.key) != nullptr) {
            checkPart(record, part);
        }
    }
}

} // namespace playbench::editor
