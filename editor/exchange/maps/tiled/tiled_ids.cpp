#include "editor/exchange/maps/tiled/tiled_ids.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/levels/level.h"
#include "runtime/base/id.h"

#include <QString>

namespace playbench::editor {

namespace {

std::string idOfNumber(int number) {
    return std::string(tiledIdPrefix) + std::to_string(number);
}

/// 0 if it has none.
int numberOfId(const std::string& id) {
    constexpr int mostDigits = 8;
    const int number =
        id.starts_with(tiledIdPrefix)
            ? QString::fromStdString(id.substr(tiledIdPrefix.size())).left(mostDigits).toInt()
            : 0;
    return number > 0 && idOfNumber(number) == id ? number : 0;
}

} // namespace

TiledIds::TiledIds(const std::vector<const Json*>& parts) {
    std::vector<std::pair<int, const Json*>> numbered;
    numbered.reserve(parts.size());
    for (const Json* part : parts) {
        // Old maps have no numbers.
        const double number = numberOf(*part, "id", static_cast<double>(numbered.size() + 1));
        numbered.emplace_back(static_cast<int>(std::clamp(number, 0.0, 2e9)), part);
    }
    // A copy that is made in Tiled has the same properties, and a higher number.
    std::ranges::stable_sort(numbered, {}, &std::pair<int, const Json*>::first);
    std::set<std::string> taken;
    for (const auto& [number, part] : numbered) {
        const Json own = propertyOfPart(*part, idProperty);
        std::string id =
            own.is_string() && isValidId(own.get<std::string>()) && !taken.contains(own)
                ? own.get<std::string>()
                : idOfNumber(number);
        while (!taken.insert(id).second) {
            id += "_" + std::to_string(taken.size());
        }
        if (own == Json("")) {
            madeUp_.emplace(id, number);
        }
        byNumber_.emplace(number, id);
        ids_[part] = std::move(id);
    }
}

void TiledNumbering::reserve(const std::string& id) {
    next_ = std::max(next_, numberOfId(id) + 1);
}

int TiledNumbering::numberFor(const std::string& id) {
    const int own = numberOfId(id);
    return own > 0 && taken_.insert(own).second ? own : next_++;
}

void TiledNumbering::mark(Json& part, int number, const std::string& id) {
    part["id"] = number;
    if (id != idOfNumber(number)) {
        addPropertyToPart(part, idProperty, "string", isValidId(id) ? id : "");
    }
}

} // namespace playbench::editor
