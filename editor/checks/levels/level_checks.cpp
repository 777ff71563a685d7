#include "editor/checks/levels/level_checks.h"

#include "editor/checks/checks.h"
#include "editor/checks/shared_work.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkLevel(Inspection& record) {
    if (record.key().type != "levels" || !record.value().is_object()) {
        return;
    }
    InspectedLevel subject{record, Level(record.sharedCatalog(), record.resolved()), {}};
    for (const std::string& id : subject.level.tilesets) {
        const Json* tileset = record.valueOf({"tilesets", id});
        subject.tilesets.push_back(
            record.shared().once("tileset " + id, [&] { return tilesetOf(tileset); }));
    }
    const auto layers = std::ranges::count_if(subject.level.layers, &Layer::hasCells);
    if (const Status fits = checkLevelSize(subject.level.size.x, subject.level.size.y, layers);
        !fits) {
        record.error("limit", "/layers", fits.error().message);
        return;
    }
    for (const auto check : {checkRows, checkTileNumbers, checkPlayerStart, checkPlacement,
                             checkExits, checkRoomDoors}) {
        check(subject);
    }
}

} // namespace playbench::editor
