#include "runtime/save/save_file.h"

#include "runtime/base/files.h"
#include "runtime/base/wording.h"
#include "runtime/content/loader.h"

#include <nlohmann/json.hpp>

namespace playbench::save {

namespace {

using sim::SavedGame;

constexpr double most = 1e9;

/// Each function names a record's fields once, for writing and reading alike.
void fieldsOf(SavedGame::Held& held, auto field) {
    field("type", held.type);
    field("id", held.id);
    field("count", held.count, 1);
    field("worn", held.isWorn);
}

void fieldsOf(SavedGame::Quest& quest, auto field) {
    field("id", quest.id);
    field("complete", quest.isComplete);
    field("progress", quest.progress);
}

void fieldsOf(Vec2& position, auto field) {
    field("x", position.x);
    field("y", position.y);
}

void fieldsOf(SavedGame::Dropped& dropped, auto field) {
    field("level", dropped.level);
    field("kind", dropped.kind);
    field("item", dropped.item);
    field("amount", dropped.amount);
    field("position", dropped.position);
}

void fieldsOf(SavedGame& saved, auto field) {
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
    field("health", saved.health, content::justAbove(0));
    field("gold", saved.gold);
    field("kills", saved.kills);
    field("held", saved.held);
    field("quests", saved.quests);
    field("flags", saved.flags);
    field("spent", saved.spent);
    field("dropped", saved.dropped);
    field("wall_health", saved.wallHealth);
}

void fieldsOf(sim::Profile& profile, auto field) {
    field("bank", profile.bank);
    field("runs", profile.runs);
    field("gear", profile.gear);
    field("worn", profile.worn);
    field("skills", profile.skills);
    field("unlocked", profile.unlocked);
}

void fieldsOf(Profiles& profiles, auto field) {
    field("players", profiles.players);
    field("run", profiles.run);
    field("if_ended", profiles.ifEnded);
}

template <class Value>
constexpr bool isPlain = std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>;
template <class Value>
constexpr bool isMap = requires { typename Value::mapped_type; };
template <class Value>
constexpr bool isList = requires(Value list) { list.emplace_back(); };

template <class Value>
constexpr bool isSet = std::is_same_v<Value, std::set<std::string>>;

template <class Value>
Json jsonOf(Value& value) {
    if constexpr (isPlain<Value> || isMap<Value> || isSet<Value>) {
        return value;
    } else if constexpr (isList<Value>) {
        Json list = Json::array();
        for (auto& entry : value) {
            list.push_back(jsonOf(entry));
        }
        return list;
    } else {
        Json object;
        fieldsOf(value, [&](const char* key, auto& member, double /*lowest*/ = 0) {
            object[key] = jsonOf(member);
        });
        return object;
    }
}

template <class Value>
void fill(content::Loader& loader, const Json& json, Value& out, double lowest = 0) {
    if constexpr (std::is_same_v<Value, float>) {
        double number = 0;
        fill(loader, json, number);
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
        content::read(loader, json, out, {.lowest = lowest, .highest = most});
    } else if constexpr (isList<Value>) {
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
            loader.within(key, [&] {
                if (loader.expect(json.contains(key), "a value")) {
                    fill(loader, json[key], member, least);
                }
            });
        });
    }
}

template <class Stored>
Status writeStored(const std::filesystem::path& file, Stored stored) {
    Json json = jsonOf(stored);
    json["format"] = format;
    return writeFileAtomically(file, json.dump(1) + "\n");
}

template <class Stored>
Result<Stored> readStored(const std::filesystem::path& file, const std::string& what) {
    const auto bytes = readFile(file);
    if (!bytes) {
        return bytes.error();
    }
    const std::string name = "The " + what + " " + inQuotes(file.filename().string());
    const JsonPtr json = parseJson(*bytes).value;
    const Json* version = json ? findChild(*json, "format") : nullptr;
    if (version == nullptr) {
        return Error{name + " is damaged, or is another kind of file."};
    }
    if (*version != format) {
        return Error{name + " has format " + version->dump() + ", and this version reads format " +
                     std::to_string(format) + "."};
    }
    const content::Content none;
    content::Loader loader(none);
    Stored saved;
    fill(loader, *json, saved);
    if (loader.failure()) {
        return Error{name + " is damaged at " + *loader.failure()};
    }
    return saved;
}

} // namespace

Status write(const std::filesystem::path& file, const SavedGame& saved) {
    return writeStored(file, saved);
}

Status write(const std::filesystem::path& file, const Profiles& profiles) {
    return writeStored(file, profiles);
}

Result<SavedGame> read(const std::filesystem::path& file) {
    return readStored<SavedGame>(file, "saved game");
}

Result<Profiles> readProfiles(const std::filesystem::path& file) {
    return readStored<Profiles>(file, "profile file");
}

} // namespace playbench::save
