#include "runtime/sim/api/state_json.h"

#include "runtime/base/hash.h"
#include "runtime/base/wording.h"
#include "runtime/sim/api/simulation.h"
#include "runtime/sim/rules/saving/saved_state.h"

#include <array>
#include <charconv>

namespace playbench::sim {
namespace {

/// "dashEndsAt" gives "dash_ends_at".
std::string snakeCase(std::string_view name) {
    std::string key;
    for (const char letter : name) {
        const bool isCapital = letter >= 'A' && letter <= 'Z';
        key += isCapital && !key.empty() ? "_" : "";
        key += isCapital ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return key;
}

/// A field that was renamed keeps the key under which saved games have it.
std::string storedKeyOf(std::string_view field) {
    static const std::map<std::string_view, std::string_view> formerNames = {
        {"profile", "standing"},      {"snapshots", "makers"},    {"snapshot", "maker"},
        {"transition", "journey"},    {"structures", "fixtures"}, {"suspended", "resting"},
        {"contactReadyAt", "bitesAt"}};
    const auto former = formerNames.find(field);
    return snakeCase(former != formerNames.end() ? former->second : field);
}

/// For the names that PLAYBENCH_STATE gives: "first, second, third".
std::vector<std::string> keysFor(std::string_view names) {
    std::vector<std::string> keys;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 2) {
        end = names.find(", ", start);
        keys.push_back(storedKeyOf(names.substr(start, end - start)));
    }
    return keys;
}

/// Empty if the value is no enumerator. C++20 has no reflection, but GCC and Clang both end this
/// function's signature in "Team::Players]" for an enumerator, and in "(Team)7]" for a number.
template <auto Value>
auto enumeratorName() {
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::string_view last = signature.substr(signature.rfind(':') + 1);
    return last.find(')') == std::string_view::npos ? snakeCase(last.substr(0, last.find(']')))
                                                    : std::string();
}

/// By value.
template <class Enum>
const std::vector<std::string>& enumeratorNames() {
    constexpr std::size_t mostEnumerators = 32;
    static const auto names = []<std::size_t... Number>(std::index_sequence<Number...>) {
        std::vector<std::string> all = {enumeratorName<static_cast<Enum>(Number)>()...};
        all.erase(std::ranges::find(all, ""), all.end());
        return all;
    }(std::make_index_sequence<mostEnumerators>());
    return names;
}

/// Of a position, a speed or a size.
constexpr double largestLength = 1e9;

template <class Number>
constexpr double largestReal = std::is_same_v<Number, float> ? largestLength : largestAmount;

/// JSON readers take this number for 0, which would change the state's hash.
constexpr auto negativeZero = "-0";

template <class Number>
Json realJson(Number value) {
    if (value == 0 && std::signbit(value)) {
        return negativeZero;
    }
    const double exact = limited(value, -largestReal<Number>, largestReal<Number>);
    // 0.1 and not 0.10000000149011612, where that reads back as the same float.
    std::array<char, 32> digits{};
    double brief = 0;
    std::from_chars(digits.data(),
                    std::to_chars(digits.begin(), digits.end(), static_cast<Number>(exact)).ptr,
                    brief);
    return numberJson(static_cast<Number>(brief) == exact ? brief : exact);
}

class StateWriter {
public:
    explicit StateWriter(const std::vector<std::string>& ids) : ids_(ids) {}

    template <class Value>
    Json write(const Value& value) const {
        if constexpr (isRef<Value>) {
            return idJson(value.slot);
        } else if constexpr (std::is_same_v<Value, Source>) {
            return Json::array({write(value.kind), idJson(value.slot)});
        } else if constexpr (std::is_enum_v<Value>) {
            return enumeratorNames<Value>().at(static_cast<std::size_t>(value));
        } else if constexpr (std::is_floating_point_v<Value>) {
            return realJson(value);
        } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
            return hashText(value);
        } else if constexpr (isLeaf<Value>) {
            return value;
        } else if constexpr (isVector<Value>) {
            Json list = Json::array();
            for (const auto& entry : value) {
                list.push_back(write(entry));
            }
            return list;
        } else {
            static const Json usual = everyField(Value());
            Json object = everyField(value);
            std::erase_if(object.get_ref<Json::object_t&>(),
                          [&](const auto& member) { return member.second == usual[member.first]; });
            return object;
        }
    }

private:
    Json idJson(int slot) const { return slot < 0 ? Json() : Json(ids_[slot]); }

    template <class Value>
    Json everyField(const Value& value) const {
        Json object = Json::object();
        Value::walk(value, [&](const char* names, const auto&... field) {
            static const std::vector<std::string> keys = keysFor(names);
            [[maybe_unused]] auto key = keys.begin();
            ((object[*key++] = write(field)), ...);
        });
        return object;
    }

    const std::vector<std::string>& ids_;
};

class StateReader {
public:
    StateReader(content::Loader& loader, std::vector<std::string>& ids)
        : loader_(loader), ids_(ids) {}

    template <class Value>
    void read(const Json& json, Value& out) {
        // A struct's own defaults fill its gaps, whatever the default of the field that holds it.
        out = Value();
        if constexpr (isRef<Value>) {
            out.slot = slotFor(json);
        } else if constexpr (std::is_same_v<Value, Source>) {
            if (loader_.expect(json.is_array() && json.size() == 2, "a kind and an id")) {
                read(json[0], out.kind);
                out.slot = slotFor(json[1]);
            }
        } else if constexpr (isLeaf<Value>) {
            readLeaf(json, out);
        } else if constexpr (isVector<Value>) {
            for (std::size_t index = 0;
                 loader_.expect(json.is_array(), "a list") && index < json.size(); ++index) {
                loader_.within(std::to_string(index),
                               [&] { read(json[index], out.emplace_back()); });
            }
        } else if (loader_.expectObject(json)) {
            Value::walk(out, [&](const char* names, auto&... field) {
                static const std::vector<std::string> keys = keysFor(names);
                auto key = keys.begin();
                (readField(json, *key++, field), ...);
            });
        }
    }

private:
    template <class Value>
    void readField(const Json& object, const std::string& key, Value& out) {
        if (const Json* value = findChild(object, key)) {
            loader_.within(key, [&] { read(*value, out); });
        }
    }

    template <class Value>
    void readLeaf(const Json& json, Value& out) {
        if constexpr (std::is_enum_v<Value>) {
            const std::vector<std::string>& names = enumeratorNames<Value>();
            if (const auto name = std::ranges::find(names, textIn(json)); name != names.end()) {
                out = static_cast<Value>(name - names.begin());
            } else {
                loader_.expect(false, listOf(names));
            }
        } else if constexpr (std::is_floating_point_v<Value>) {
            double number = -0.0;
            if (textIn(json) != negativeZero) {
                content::read(loader_, json, number,
                              {.lowest = -largestReal<Value>, .highest = largestReal<Value>});
            }
            out = loader_.failure() ? 0 : static_cast<Value>(number);
        } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
            const std::string_view text = textIn(json);
            const auto [end, failure] = std::from_chars(text.begin(), text.end(), out, 16);
            loader_.expect(failure == std::errc() && end == text.end(), "16 hexadecimal digits");
        } else if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, std::string>) {
            content::read(loader_, json, out, {});
        } else if (loader_.expect(json.is_number_integer() &&
                                      std::in_range<Value>(json.get<std::int64_t>()),
                                  "a whole number that fits")) {
            out = json.get<Value>();
        }
    }

    static std::string_view textIn(const Json& json) {
        return json.is_string() ? std::string_view(json.get_ref<const std::string&>()) : "";
    }

    int slotFor(const Json& json) {
        if (json.is_null() || !loader_.expect(json.is_string(), "an id")) {
            return -1;
        }
        const auto [entry, isNew] = slots_.emplace(textIn(json), static_cast<int>(ids_.size()));
        if (isNew) {
            ids_.emplace_back(entry->first);
        }
        return entry->second;
    }

    content::Loader& loader_;
    std::vector<std::string>& ids_;
    std::map<std::string_view, int> slots_;
};

/// An older save lacks the columns that were added since, and every actor gets the default there.
/// The columns that say what and where an actor is have no default.
void fillMissingColumns(Columns& actors) {
    const auto needed = std::to_array<const void*>(
        {&actors.x, &actors.y, &actors.radius, &actors.speed, &actors.health, &actors.maxHealth,
         &actors.team, &actors.alive, &actors.identity});
    const auto fill = [&](auto& column) {
        if (column.empty() && std::ranges::count(needed, &column) == 0) {
            column.resize(actors.identity.size());
        }
    };
    Columns::walk(actors, [&](const char*, auto&... column) { (fill(column), ...); });
}

} // namespace

Json stateJson(const SavedState& saved) {
    return StateWriter(saved.ids).write(saved.run);
}

std::shared_ptr<const SavedState> stateIn(content::Loader& loader, const Json& json) {
    auto saved = std::make_shared<SavedState>();
    StateReader(loader, saved->ids).read(json, saved->run);
    fillMissingColumns(saved->run.world.actors);
    loader.within("world", [&] {
        if (const auto part = firstUnsoundPart(saved->run.world)) {
            loader.within(*part, [&] { loader.fail("It does not fit the rest of the run."); });
        }
    });
    return loader.failure() ? nullptr : saved;
}

} // namespace playbench::sim
