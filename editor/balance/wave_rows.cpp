#include "editor/balance/wave_rows.h"

#include "editor/project/editing/starting_value.h"
#include "editor/project/resolve.h"
#include "runtime/base/wording.h"
#include "runtime/sim/api/wave_table.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

/// 0.4 * 19 is written as 7.6, and not as 7.6000000000000005.
Json tidyNumber(double value) {
    return Json::parse(formatNumber(value));
}

Json rowFor(const content::Content& all, const content::WaveDef& wave) {
    Json row = {{"id", newEntryId()},
                {"enemy_weights", Json::object()},
                {"spawn_interval", tidyNumber(wave.spawnInterval)},
                {"group_size", wave.groupSize},
                {"max_alive", wave.maxAlive},
                {"duration", tidyNumber(wave.duration)}};
    for (const auto& [enemy, weight] : wave.enemyWeights) {
        row["enemy_weights"][all.idOf(enemy)] = tidyNumber(weight);
    }
    for (const auto boss : wave.bosses) {
        row["bosses"].push_back(all.idOf(boss));
    }
    for (const auto& [key, value] :
         {std::pair{"total", 1.0 * wave.total}, std::pair{"elite_chance", wave.eliteChance},
          std::pair{"hazards", 1.0 * wave.hazards}}) {
        if (value > 0) {
            row[key] = tidyNumber(value);
        }
    }
    return row;
}

} // namespace

Edit rowsFromRules(const Project& project, const content::Content& all, const std::string& table,
                   bool keepsRules) {
    const RecordKey key = {"wave_tables", table};
    const content::WaveTableDef& def = all[all.find<content::WaveTableDef>(table)];
    Json rows = standingAlone(project, project.find(key)).value("waves", Json::array());
    for (int number = static_cast<int>(rows.size()) + 1; number <= sim::waveCount(def); ++number) {
        rows.push_back(rowFor(all, sim::waveAt(def, number)));
    }
    Edit edit = setField(project, key, "/waves", std::move(rows));
    if (!edit) {
        return edit;
    }
    // Rules that it only inherits stay, and make no wave up to the last.
    if (const Edit bare = removeField(project.with(edit->patches), key, "/rules");
        !keepsRules && bare && !bare->patches.empty()) {
        edit->patches.front().after = bare->patches.front().after;
    }
    edit->label = "turn rules into a table";
    return edit;
}

} // namespace playbench::editor
