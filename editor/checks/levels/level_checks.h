#pragma once

#include "editor/checks/inspection.h"
#include "editor/levels/level.h"

/// The rules for levels share one reading of the level, which may be large.

namespace playbench::editor {

struct InspectedLevel {
    Inspection& record;
    Level level;
    Tilesets tilesets;

    /// Calls `visit` with each entity and its pointer.
    template <class Visit>
    void forEachEntity(Visit visit) const {
        for (int layer = 0; layer < std::ssize(level.layers); ++layer) {
            for (int index = 0; index < std::ssize(level.layers[layer].entities); ++index) {
                visit(level.layers[layer].entities[index], entityPointer(layer, index));
            }
        }
    }
};

void checkRows(const InspectedLevel& subject);
void checkTileNumbers(const InspectedLevel& subject);
void checkPlayerStart(const InspectedLevel& subject);
void checkPlacement(const InspectedLevel& subject);
void checkExits(const InspectedLevel& subject);
void checkRoomDoors(const InspectedLevel& subject);

} // namespace playbench::editor
