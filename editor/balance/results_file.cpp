#include "editor/balance/results_file.h"

#include "editor/balance/results_reader.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"

#include <QByteArray>

#include <nlohmann/json.hpp>

#include <charconv>
#include <ostream>

namespace playbench::editor {

namespace {

using bots::RunResult;

/// Calls `visit` with the name of each field of a run that is stored as it is, and the field.
template <class Run, class Visit>
void forEachFigure(Run& run, Visit&& visit) {
    visit("seed", run.seed);
    visit("character", run.character);
    visit("wave", run.wave);
    visit("floor", run.floor);
    visit("ticks", run.ticks);
    visit("level", run.level);
    visit("kills", run.kills);
    visit("gold", run.gold);
    visit("damage_taken", run.damageTaken);
    visit("enemy_ticks", run.enemyTicks);
    visit("skipped_spawns", run.skippedSpawns);
    visit("limit_tick", run.limitTick);
    visit("killer", run.killer);
    visit("damage", run.damage);
    visit("gold_by_wave", run.goldByWave);
    visit("level_by_wave", run.levelByWave);
    visit("skipped_by_wave", run.skippedByWave);
    visit("offered", run.offered);
    visit("picked", run.picked);
}

template <class Settings, class Visit>
void forEachSetting(Settings& batch, Visit&& visit) {
    visit("mode", batch.setup.mode);
    visit("characters", batch.setup.characters);
    visit("seed", batch.setup.seed);
    visit("runs", batch.runs);
    visit("max_ticks", batch.maxTicks);
    visit("prefers", batch.skill.preferences);
}

Json settingsOf(const Batch& batch) {
    Json settings;
    forEachSetting(batch, [&](const char* name, const auto& value) { settings[name] = value; });
    return settings;
}

/// The library would convert any number, also one that its field has no room for.
template <class Field>
bool numbersFit(const Json& value) {
    if constexpr (std::is_integral_v<Field>) {
        return value.is_number_unsigned()
                   ? std::in_range<Field>(value.get<std::uint64_t>())
                   : value.is_number_integer() && std::in_range<Field>(value.get<std::int64_t>());
    } else if constexpr (requires { typename Field::mapped_type; }) {
        return std::all_of(value.begin(), value.end(), numbersFit<typename Field::mapped_type>);
    } else if constexpr (std::ranges::range<Field> && !std::is_same_v<Field, std::string>) {
        return std::all_of(value.begin(), value.end(), numbersFit<typename Field::value_type>);
    } else {
        return true;
    }
}

/// Takes fields out of a file, and remembers the first that is missing or of the wrong kind.
struct FieldTaker {
    const Json& root;
    std::string fault = {};

    auto under(const std::string& pointer) {
        return [this, pointer](const char* name, auto& field) {
            try {
                const Json& value = root.at(Json::json_pointer(childPointer(pointer, name)));
                require(numbersFit<std::remove_cvref_t<decltype(field)>>(value),
                        childPointer(pointer, name));
                if (fault.empty()) {
                    value.get_to(field);
                }
            } catch (const Json::exception&) {
                require(false, childPointer(pointer, name));
            }
        };
    }

    void require(bool holds, const std::string& pointer) {
        fault = holds || !fault.empty() ? fault : pointer;
    }
};

RunResult takeRun(FieldTaker& taker) {
    RunResult run;
    std::string outcome;
    std::string hash;
    forEachFigure(run, taker.under(""));
    taker.under("")("outcome", outcome);
    taker.under("")("state_hash", hash);
    run.outcome = outcome == "victory"
                      ? sim::Outcome::Victory
                      : (outcome == "defeat" ? sim::Outcome::Defeat : sim::Outcome::Playing);
    std::from_chars(hash.data(), hash.data() + hash.size(), run.stateHash, 16);
    taker.require(outcome == nameOf(run.outcome), "/outcome");
    taker.require(hash == hashText(run.stateHash), "/state_hash");
    // Waves start again in another level, so a run can end at an earlier one than it has played.
    taker.require(run.wave >= 1 && run.wave <= std::ssize(run.goldByWave) &&
                      run.goldByWave.size() == run.levelByWave.size() &&
                      run.goldByWave.size() == run.skippedByWave.size(),
                  "/wave");
    taker.require(run.floor >= 0 && run.floor <= limits::waves, "/floor");
    return run;
}

void takeSettings(FieldTaker& taker, Results& results) {
    Batch& batch = results.batch;
    const auto skill = bots::findSkill(textOf(taker.root, "bot"));
    taker.require(bool(skill), "/bot");
    batch.skill = skill ? *skill : batch.skill;
    taker.under("")("project", results.project);
    taker.under("")("content_hash", results.contentHash);
    taker.under("")("simulation_version", results.simulationVersion);
    forEachSetting(batch, taker.under("/settings"));
    if (taker.root.contains("shard")) {
        taker.under("/shard")("index", batch.shard.index);
        taker.under("/shard")("count", batch.shard.count);
    }
    taker.require(batch.shard.index >= 1 && batch.shard.index <= batch.shard.count &&
                      batch.shard.count <= mostRuns,
                  "/shard");
    taker.require(batch.runs >= 1 && batch.runs <= mostRuns, "/settings/runs");
}

Result<Results> readPart(const std::string& file) {
    Results results;
    std::string faultOfRun;
    const auto rest = readRunByRun(file, [&](const Json& run) {
        if (FieldTaker taker{run}; faultOfRun.empty()) {
            const std::string pointer = childPointer("/runs", results.runs.size());
            results.runs.push_back(takeRun(taker));
            faultOfRun = taker.fault.empty() ? "" : pointer + taker.fault;
        }
    });
    if (!rest) {
        return rest.error();
    }
    const JsonPtr& json = *rest;
    if (!json || !json->contains("runs") || !json->contains("format")) {
        return Error{file + " is not what 'simulate --format json' prints, or is cut short."};
    }
    if (json->at("format") != resultsFormat) {
        return Error{file + " has format " + json->at("format").dump() +
                     ", and this version reads " + std::to_string(resultsFormat) + "."};
    }
    FieldTaker taker{*json};
    takeSettings(taker, results);
    taker.require(faultOfRun.empty(), faultOfRun);
    taker.require(taker.fault.empty() && json->at("runs").size() == results.runs.size() &&
                      std::ranges::equal(results.runs, results.batch.seeds(), {}, &RunResult::seed),
                  "/runs");
    return taker.fault.empty() ? Result<Results>(std::move(results))
                               : Error{file + " is damaged at " + taker.fault + "."};
}

/// All but the runs, whose list is left empty.
Json frameOf(const Results& results) {
    Json json = {{"format", resultsFormat},
                 {"project", results.project},
                 {"content_hash", results.contentHash},
                 {"simulation_version", results.simulationVersion},
                 {"bot", results.batch.skill.name},
                 {"settings", settingsOf(results.batch)},
                 {"runs", Json::array()},
                 {"summary", {{"runs", results.runs.size()}}}};
    if (const Shard shard = results.batch.shard; shard.count > 1) {
        json["shard"] = {{"index", shard.index}, {"count", shard.count}};
    }
    for (const Metric& metric : metrics()) {
        json["summary"][std::string(metric.name)] = jsonOf(metric.over(results.runs));
    }
    return json;
}

std::string laidOut(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

/// Writes a list's entries as if the list had been dumped with them, on a line with this indent.
void writeRuns(std::ostream& out, const std::vector<RunResult>& runs, const std::string& indent) {
    for (const RunResult& run : runs) {
        Json json = {{"outcome", nameOf(run.outcome)}, {"state_hash", hashText(run.stateHash)}};
        forEachFigure(run, [&](const char* name, const auto& value) { json[name] = value; });
        const std::string lineBreak = "\n  " + indent;
        out << (&run == &runs.front() ? "" : ",") << lineBreak
            << QByteArray::fromStdString(laidOut(json))
                   .replace('\n', lineBreak.c_str())
                   .constData();
    }
    out << (runs.empty() ? "" : "\n" + indent);
}

struct Gathering {
    Results whole;
    /// The file of each shard so far.
    std::map<int, std::string> files = {};
};

Status gather(std::vector<Gathering>& gatherings, Results part, const std::string& file) {
    const auto own = std::ranges::find_if(
        gatherings, [&](const Gathering& one) { return playTheSame(one.whole.batch, part.batch); });
    const Shard shard = part.batch.shard;
    if (own == gatherings.end()) {
        gatherings.push_back({std::move(part), {{shard.index, file}}});
    } else if (own->whole.batch.shard.count != shard.count) {
        return Error{file + " and " + own->files.begin()->second +
                     " split the same runs in different ways."};
    } else if (const auto [earlier, isNew] = own->files.emplace(shard.index, file); !isNew) {
        return Error{file + " holds the same runs as " + earlier->second + "."};
    } else {
        std::ranges::move(part.runs, std::back_inserter(own->whole.runs));
    }
    return Done{};
}

} // namespace

const char* nameOf(sim::Outcome outcome) {
    if (outcome == sim::Outcome::Playing) {
        return "timeout";
    }
    return outcome == sim::Outcome::Victory ? "victory" : "defeat";
}

bool playTheSame(const Batch& left, const Batch& right) {
    return left.skill.name == right.skill.name && settingsOf(left) == settingsOf(right);
}

std::string limitWarningOf(std::span<const RunResult> runs) {
    const auto isLimited = [](const RunResult& run) { return run.limitTick >= 0; };
    const auto first = std::ranges::find_if(runs, isLimited);
    return first == runs.end()
               ? ""
               : " " + countOf(std::ranges::count_if(runs, isLimited), "run") +
                     " reached a limit on triggers, spawns, shots or hazards, and left some out: "
                     "seed " +
                     std::to_string(first->seed) + " at tick " + std::to_string(first->limitTick) +
                     ". Scripts may be setting each other off.";
}

Json jsonOf(const Estimate& estimate) {
    return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

void writeResults(std::ostream& out, std::span<const Results> all) {
    Json frames = Json::array();
    for (const Results& results : all) {
        frames.push_back(frameOf(results));
    }
    const bool isOne = all.size() == 1;
    const std::string text = laidOut(isOne ? frames.front() : Json{{"batches", frames}});
    const std::string indent(isOne ? 2 : 6, ' ');
    // No string holds a line break, so only the list itself can match.
    const std::string opening = "\n" + indent + "\"runs\": [";
    std::size_t written = 0;
    for (const Results& results : all) {
        const std::size_t inside = text.find(opening, written) + opening.size();
        out << std::string_view(text).substr(written, inside - written);
        writeRuns(out, results.runs, indent);
        written = inside;
    }
    out << std::string_view(text).substr(written) << '\n';
}

Result<std::vector<Results>> readResults(const std::vector<std::string>& files) {
    std::vector<Gathering> gatherings;
    for (const std::string& file : files) {
        auto part = readPart(file);
        if (!part) {
            return part.error();
        }
        const Results& first = gatherings.empty() ? *part : gatherings.front().whole;
        if (part->contentHash != first.contentHash ||
            part->simulationVersion != first.simulationVersion) {
            return Error{file + " and " + files.front() + " were played on different " +
                         (part->contentHash != first.contentHash
                              ? "content (" + part->contentHash + " and " + first.contentHash + ")."
                              : "versions of the simulation.")};
        }
        if (const Status added = gather(gatherings, std::move(*part), file); !added) {
            return added.error();
        }
    }
    std::vector<Results> all;
    for (auto& [whole, parts] : gatherings) {
        for (int index = 1; index <= whole.batch.shard.count; ++index) {
            if (!parts.contains(index)) {
                return Error{"Shard " + std::to_string(index) + "/" +
                             std::to_string(whole.batch.shard.count) + " of the runs in " +
                             parts.begin()->second +
                             " is missing, or was played with other options."};
            }
        }
        whole.batch.shard = {};
        std::ranges::sort(whole.runs, {}, [first = whole.batch.setup.seed](const RunResult& run) {
            return run.seed - first;
        });
        all.push_back(std::move(whole));
    }
    return all;
}

} // namespace playbench::editor
