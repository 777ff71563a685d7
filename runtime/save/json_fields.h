#pragma once

#include "runtime/content/loader.h"
#include "runtime/replay/recording.h"
#include "runtime/save/save_file.h"
#include "runtime/sim/api/state_json.h"

#include <nlohmann/json.hpp>

/// Saved games, profiles and the headers of recordings, to and from JSON.
namespace playbench::save {

/// The limit of a whole number or a position. A number past its limit is written as the limit, so
/// that whatever is written can be read.
constexpr double largestStored = 1e9;

template <class Number>
constexpr double largestOf = std::is_same_v<Number, double> ? sim::largestAmount : largestStored;

using SavedStatePtr = std::shared_ptr<const sim::SavedState>;

/// Each function names a record's fields once, for writing and reading alike.
void fieldsOf(sim::SavedGame::Held& held, auto field) {
    field("type", held.type);
    field("id", held.id);
    field("count", held.count, 1);
    field("worn", held.isWorn);
}

void fieldsOf(sim::SavedGame::Quest& quest, auto field) {
    field("id", quest.id);
    field("complete", quest.isComplete);
    field("progress", quest.progress);
}

void fieldsOf(Vec2& position, auto field) {
    field("x", position.x, -largestStored);
    field("y", position.y, -largestStored);
}

void fieldsOf(sim::SavedGame::Dropped& dropped, auto field) {
    field("level", dropped.level);
    field("kind", dropped.kind);
    field("item", dropped.item);
    field("amount", dropped.amount);
    field("position", dropped.position);
}

void fieldsOf(sim::SavedGame::Landmark& landmark, auto field) {
    field("entity", landmark.entity);
    field("has_id", landmark.hasId);
    field("role", landmark.role);
    field("position", landmark.position);
    field("entities_in_level", landmark.entitiesInLevel);
}

void fieldsOf(sim::SavedGame& saved, auto field) {
    field("run", saved.run);
    field("seed", saved.seed);
    field("mode", saved.mode);
    field("character", saved.character);
    field("level", saved.level);
    field("floor", saved.floor);
    field("wave", saved.wave, 1);
    field("position", saved.position);
    field("ticks", saved.ticks);
    field("player_level", saved.playerLevel, 1);
    field("owed_choices", saved.owedChoices);
    field("owed_picks", saved.owedPicks);
    field("xp", saved.xp);
    field("health", saved.health);
    field("gold", saved.gold);
    field("kills", saved.kills);
    field("held", saved.held);
    field("quests", saved.quests);
    field("flags", saved.flags);
    field("spent", saved.spent);
    field("dropped", saved.dropped);
    field("wall_health", saved.wallHealth);
    field("landmarks", saved.landmarks);
    field("state", saved.state);
}

void fieldsOf(sim::Profile& profile, auto field) {
    field("bank", profile.bank);
    field("runs", profile.runs);
    field("gear", profile.gear);
    field("worn", profile.worn);
    field("skills", profile.skills);
    field("unlocked", profile.unlocked);
}

void fieldsOf(OpenRun& open, auto field) {
    field("mode", open.mode);
    field("run", open.run);
    field("players", open.players);
    field("paid", open.paid);
}

void fieldsOf(Profiles& profiles, auto field) {
    field("players", profiles.players);
    field("run", profiles.run);
    field("if_ended", profiles.ifEnded);
    field("open_runs", profiles.openRuns);
    field("last_run", profiles.lastRun);
}

void fieldsOf(sim::BuildPart& part, auto field) {
    field("type", part.type);
    field("id", part.id);
    field("level", part.level);
}

void fieldsOf(sim::RunSetup& setup, auto field) {
    field("seed", setup.seed);
    field("mode", setup.mode);
    field("characters", setup.characters);
    field("first_wave", setup.firstWave, 1);
    field("player_level", setup.headStart.level, 1);
    field("gold", setup.headStart.gold);
    field("build", setup.headStart.build);
    field("enemies", setup.enemies);
    field("invulnerable", setup.isInvulnerable);
    field("practice", setup.isPractice);
    field("level", setup.level);
    field("position", setup.start);
    field("saved", setup.saved);
    field("ready_quest", setup.readyQuest);
    field("profiles", setup.profiles);
    field("floor", setup.floor);
    field("trial", setup.isTrial);
}

void fieldsOf(replay::Note& note, auto field) {
    field("tick", note.tick);
    field("commands", note.commands);
    field("text", note.text);
}

/// The content, the log and the screenshots are other entries of the archive.
void fieldsOf(replay::Recording& recording, auto field) {
    field("engine_version", recording.engineVersion);
    field("simulation_version", recording.simulationVersion);
    field("setup", recording.setup);
    field("parts", recording.partNames);
    field("notes", recording.notes);
    field("end_tick", recording.endTick);
}

template <class Value>
constexpr bool isOptional = requires(Value value) { value.has_value(); };
template <class Value>
constexpr bool isPlain = std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>;
template <class Value>
constexpr bool isMap = requires { typename Value::mapped_type; };
template <class Value>
constexpr bool isList = requires(Value list) { list.emplace_back(); };

template <class Value>
constexpr bool isSet = std::is_same_v<Value, std::set<std::string>>;

template <class Value>
Json jsonOf(const Value& value, double lowest = 0) {
    if constexpr (isOptional<Value>) {
        return value ? jsonOf(*value) : Json();
    } else if constexpr (std::is_same_v<Value, SavedStatePtr>) {
        return value ? sim::stateJson(*value) : Json();
    } else if constexpr (std::is_signed_v<Value>) {
        return static_cast<Value>(sim::limited(value, lowest, largestOf<Value>));
    } else if constexpr (isPlain<Value> || isSet<Value>) {
        return value;
    } else if constexpr (isMap<Value>) {
        Json object = Json::object();
        for (const auto& [key, member] : value) {
            object[key] = jsonOf(member);
        }
        return object;
    } else if constexpr (isList<Value>) {
        Json list = Json::array();
        for (const auto& entry : value) {
            list.push_back(jsonOf(entry));
        }
        return list;
    } else {
        Json object;
        // `fieldsOf` takes a mutable record, but this visitor only reads it.
        fieldsOf(const_cast<Value&>(value),
                 [&](const char* key, const auto& member, double least = 0) {
                     object[key] = jsonOf(member, least);
                 });
        return object;
    }
}

template <class Value>
void fill(content::Loader& loader, const Json& json, Value& out, double lowest = 0) {
    if constexpr (isOptional<Value>) {
        if (!json.is_null()) {
            fill(loader, json, out.emplace());
        }
    } else if constexpr (std::is_same_v<Value, SavedStatePtr>) {
        out = json.is_null() ? nullptr : sim::stateIn(loader, json);
    } else if constexpr (std::is_same_v<Value, float>) {
        double number = 0;
        content::read(loader, json, number, {.lowest = lowest, .highest = largestStored});
        out = static_cast<float>(number);
    } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
        out = loader.expect(json.is_number_unsigned(), "a whole number from 0")
                  ? json.get<std::uint64_t>()
                  : 0;
    } else if constexpr (isSet<Value>) {
        std::vector<std::string> list;
        fill(loader, json, list);
        out.insert(list.begin(), list.end());
    } else if constexpr (isPlain<Value>) {
        content::read(loader, json, out, {.lowest = lowest, .highest = largestOf<Value>});
    } else if constexpr (isList<Value>) {
        out.clear();
        for (std::size_t index = 0; loader.expect(json.is_array(), "a list") && index < json.size();
             ++index) {
            loader.within(std::to_string(index),
                          [&] { fill(loader, json[index], out.emplace_back()); });
        }
    } else if (!loader.expectObject(json)) {
        return;
    } else if constexpr (isMap<Value>) {
        for (const auto& member : json.items()) {
            loader.within(member.key(), [&] { fill(loader, member.value(), out[member.key()]); });
        }
    } else {
        fieldsOf(out, [&](const char* key, auto& member, double least = 0) {
            // A key that an older file lacks keeps its default.
            if (json.contains(key)) {
                loader.within(key, [&] { fill(loader, json[key], member, least); });
            }
        });
    }
}

/// "<pointer>: <cause>" if it does not fit.
template <class Value>
std::optional<std::string> fillFrom(const Json& json, Value& out) {
    const content::Content none;
    content::Loader loader(none);
    fill(loader, json, out);
    return loader.failure();
}

} // namespace playbench::save
