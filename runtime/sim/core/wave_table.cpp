#include "runtime/sim/api/wave_table.h"

#include "runtime/base/maths.h"
#include "runtime/sim/core/triggers.h"

#include <algorithm>

namespace playbench::sim {

namespace {

void makeBy(const content::RulesDef& rules, int number, content::WaveDef& wave) {
    const script::Bindings at = script::Bindings().set(script::Variable::Wave, number);
    wave.spawnInterval = rules.spawnInterval(at);
    wave.groupSize = wholePart(rules.groupSize(at));
    wave.maxAlive = wholePart(rules.maxAlive(at));
    wave.total = wholePart(rules.total(at));
    wave.eliteChance = rules.eliteChance(at);
    wave.hazards = wholePart(rules.hazards(at));
    wave.duration = rules.duration(at);
    for (const content::MemberDef& member : rules.members) {
        if (const double weight = number >= member.fromWave ? member.weight(at) : 0; weight > 0) {
            auto entry = std::ranges::find(wave.enemyWeights, member.enemy,
                                           &content::NumberById<content::EnemyDef>::record);
            entry = entry != wave.enemyWeights.end()
                        ? entry
                        : wave.enemyWeights.insert(entry, {member.enemy});
            entry->number += weight;
        }
    }
    // As a row holds them, so that a table made from the rules plays the same.
    std::ranges::sort(wave.enemyWeights, {}, [](const auto& entry) { return entry.record.slot; });
    for (const content::BossRuleDef& boss : rules.bossRules) {
        if (const int since = number - boss.fromWave;
            since == 0 || (since > 0 && boss.every > 0 && since % boss.every == 0)) {
            wave.bosses.push_back(boss.enemy);
        }
    }
}

} // namespace

const content::WaveTableDef& tableOf(const content::Content& all, const content::ModeDef& mode) {
    static const content::WaveTableDef none;
    return mode.waveTable ? all[*mode.waveTable] : none;
}

int waveCount(const content::WaveTableDef& table) {
    return std::max(static_cast<int>(table.waves.size()), table.rules ? table.rules->lastWave : 1);
}

const content::WaveDef& waveAt(const content::WaveTableDef& table, int number,
                               content::WaveDef& made) {
    static const content::WaveDef empty;
    if (number <= std::ssize(table.waves)) {
        return table.waves[number - 1];
    }
    if (!table.rules) {
        return table.waves.empty() ? empty : table.waves.back();
    }
    made = empty;
    makeBy(*table.rules, number, made);
    return made;
}

content::WaveDef waveAt(const content::WaveTableDef& table, int number) {
    content::WaveDef made;
    return waveAt(table, number, made);
}

std::vector<content::WaveDef> wavesOf(const content::Content& all, const content::ModeDef& mode) {
    const content::WaveTableDef& table = tableOf(all, mode);
    std::vector<content::WaveDef> waves;
    waves.reserve(waveCount(table));
    for (int number = 1; number <= waveCount(table); ++number) {
        waves.push_back(waveAt(table, number));
    }
    return waves;
}

} // namespace playbench::sim
