#include "runtime/sim/api/snapshot.h"

#include "runtime/base/hash.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/tick/reserve.h"
#include "runtime/sim/tick/world_access.h"

#include <cmath>
#include <cstring>
#include <type_traits>

namespace playbench::sim {
namespace {

template <class Value>
concept Scalar = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;

template <class Value>
concept Sequence = requires(const Value& value) { value.begin(); };

template <class Value>
void write(std::string& bytes, const Value& value) {
    if constexpr (Scalar<Value>) {
        bytes.resize(bytes.size() + sizeof value);
        std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
    } else if constexpr (Sequence<Value>) {
        write(bytes, static_cast<std::uint32_t>(value.size()));
        for (const auto& entry : value) {
            write(bytes, entry);
        }
    } else {
        Value::walk(value, [&](const char*, const auto&... field) { (write(bytes, field), ...); });
    }
}

template <class Value>
bool read(std::string_view& bytes, Value& value) {
    bool complete = true;
    if constexpr (Scalar<Value>) {
        complete = bytes.size() >= sizeof value;
        if (complete) {
            bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
            bytes.remove_prefix(sizeof value);
        }
    } else if constexpr (Sequence<Value>) {
        std::uint32_t size = 0;
        complete = read(bytes, size) && size <= bytes.size();
        value.resize(complete ? size : 0);
        for (auto& entry : value) {
            complete = complete && read(bytes, entry);
        }
    } else {
        Value::walk(value,
                    [&](const char*, auto&... field) { complete = (read(bytes, field) && ...); });
    }
    return complete;
}

template <class Value>
std::string encoded(const Value& value) {
    std::string bytes;
    write(bytes, value);
    return bytes;
}

/// The name at `position` in "first, second, third".
std::string fieldName(std::string_view names, std::size_t position) {
    for (; position > 0; --position) {
        names.remove_prefix(names.find(' ') + 1);
    }
    return std::string(names.substr(0, names.find(',')));
}

/// The path to where two values differ, given that they do.
template <class Value>
std::string pathOfDifference(const Value& left, const Value& right) {
    std::string path;
    if constexpr (Sequence<Value>) {
        for (std::size_t index = 0; left.size() == right.size() && path.empty(); ++index) {
            if (encoded(left[index]) != encoded(right[index])) {
                path =
                    "[" + std::to_string(index) + "]" + pathOfDifference(left[index], right[index]);
            }
        }
    } else if constexpr (!Scalar<Value>) {
        std::size_t position = 0;
        const auto compare = [&](const char* names, const auto& mine, const auto& theirs) {
            if (path.empty() && encoded(mine) != encoded(theirs)) {
                path = "." + fieldName(names, position) + pathOfDifference(mine, theirs);
            }
            ++position;
        };
        Value::walk(left, [&](const char* names, const auto&... mine) {
            Value::walk(right, [&](const char*, const auto&... theirs) {
                (compare(names, mine, theirs), ...);
            });
        });
    }
    return path;
}

template <class Value>
std::optional<std::string> pathOfNonFinite(const Value& value) {
    std::optional<std::string> path;
    if constexpr (std::is_floating_point_v<Value>) {
        if (!std::isfinite(value)) {
            path.emplace();
        }
    } else if constexpr (Sequence<Value>) {
        for (std::size_t index = 0; index < value.size(); ++index) {
            if (const auto rest = pathOfNonFinite(value[index])) {
                return "[" + std::to_string(index) + "]" + *rest;
            }
        }
    } else if constexpr (!Scalar<Value>) {
        std::size_t position = 0;
        Value::walk(value, [&](const char* names, const auto&... field) {
            const bool found = ((++position, (path = pathOfNonFinite(field)).has_value()) || ...);
            if (found) {
                path = "." + fieldName(names, position - 1) + *path;
            }
        });
    }
    return path;
}

const State& stateOf(const Simulation& simulation) {
    return worldOf(simulation);
}

} // namespace

Snapshot takeSnapshot(const Simulation& simulation) {
    return {simulation.content(), encoded(stateOf(simulation))};
}

Status restore(Simulation& simulation, const Snapshot& snapshot) {
    State state;
    std::string_view bytes = snapshot.bytes;
    if (!snapshot.content || !read(bytes, state) || !bytes.empty()) {
        return Error{"The snapshot is damaged."};
    }
    World& world = worldOf(simulation);
    static_cast<State&>(world) = std::move(state);
    world.content = snapshot.content;
    updateMap(world);
    world.scratch.grid.invalidate();
    world.events.clear();
    reserveMemory(world);
    return Done{};
}

std::uint64_t stateHash(const Simulation& simulation) {
    return hashBytes(encoded(stateOf(simulation)));
}

std::optional<std::string> firstDifference(const Simulation& left, const Simulation& right) {
    const std::string path = pathOfDifference(stateOf(left), stateOf(right));
    return path.empty() ? std::nullopt : std::optional(path.substr(1));
}

std::optional<std::string> firstNonFinite(const Simulation& simulation) {
    const auto path = pathOfNonFinite(stateOf(simulation));
    return path ? std::optional(path->substr(1)) : path;
}

} // namespace playbench::sim
