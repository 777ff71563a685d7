#include "runtime/replay/checkpoints.h"

#include "runtime/base/hash.h"

#include <map>

namespace playbench::replay {
namespace {

constexpr std::size_t partDigits = 4;

std::string digestTextOf(const SetInput& command) {
    const sim::Input& input = command.input;
    return {static_cast<char>(command.player), static_cast<char>(input.move.x),
            static_cast<char>(input.move.y),   static_cast<char>(input.aim.x),
            static_cast<char>(input.aim.y),    static_cast<char>(input.dash),
            static_cast<char>(input.attack)};
}

std::string digestTextOf(const sim::Choose& command) {
    return std::to_string(command.player) + " " + std::to_string(command.option);
}

std::string digestTextOf(const sim::Cheat& command) {
    return std::to_string(command.player) + " " + std::to_string(codeOf(command.kind)) + " " +
           std::to_string(command.number) + " " + command.text;
}

std::string digestTextOf(const sim::EditContent& command) {
    return std::to_string(content::hashOf(command.changes));
}

std::string digestTextOf(const auto& command) {
    return std::to_string(command.player);
}

std::string digitsOf(std::uint64_t hash) {
    return hashText(hash).substr(0, partDigits);
}

template <class Number>
std::string bytesOf(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

template <class Number>
std::string bytesOf(std::span<const Number> numbers) {
    return bytesOf(static_cast<std::uint32_t>(numbers.size()))
        .append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
}

/// The first release's recordings have no trace. They hash each field of the state, and these are
/// the fields that mean the same whatever the state's layout.
std::map<std::string, std::string> firstReleaseParts(const sim::Frame& frame) {
    const sim::Bodies& bodies = frame.bodies;
    const auto outcome =
        static_cast<std::uint8_t>((frame.outcome == sim::Outcome::Victory ? 1 : 0) +
                                  (frame.outcome == sim::Outcome::Defeat ? 2 : 0));
    std::map<std::string, std::string> parts = {{"tick", bytesOf(frame.tick)},
                                                {"outcome", bytesOf(outcome)},
                                                {"level.floor", bytesOf(frame.level.floor)},
                                                {"wave.number", bytesOf(frame.wave.number)},
                                                {"wave.elapsed", bytesOf(frame.wave.elapsed)},
                                                {"wave.spawned", bytesOf(frame.wave.spawned)},
                                                {"livingEnemies", bytesOf(frame.livingEnemies)},
                                                {"actors.x", bytesOf(bodies.x)},
                                                {"actors.y", bytesOf(bodies.y)},
                                                {"actors.radius", bytesOf(bodies.radius)},
                                                {"actors.speed", bytesOf(bodies.speed)},
                                                {"actors.health", bytesOf(bodies.health)},
                                                {"actors.maxHealth", bytesOf(bodies.maxHealth)}};
    for (auto& [name, part] : parts) {
        part = digitsOf(hashBytes(part));
    }
    return parts;
}

} // namespace

std::vector<std::string> checkpointParts() {
    std::vector<std::string> names(Trace::partNames.begin(), Trace::partNames.end());
    names.emplace_back("commands");
    return names;
}

std::uint64_t digestWith(std::uint64_t digest, const Entry& entry) {
    // Recordings store this, so a new kind of command goes at the end of sim::Command.
    const auto* command = std::get_if<sim::Command>(&entry.action);
    const std::size_t kind = command != nullptr ? command->index() + 1 : 0;
    return hashBytes(
        visitAction(entry.action, [](const auto& action) { return digestTextOf(action); }),
        digest + static_cast<std::uint64_t>(entry.tick) * 16 + kind);
}

Checkpoint checkpointOf(const sim::Simulation& simulation, const Trace& trace,
                        std::uint64_t commands) {
    Checkpoint point{simulation.tick()};
    const auto add = [&](std::uint64_t hash) {
        point.hash = mixBits(point.hash + hash);
        point.parts += digitsOf(hash);
    };
    std::ranges::for_each(trace.parts(simulation), add);
    add(commands);
    return point;
}

std::optional<std::vector<std::string>>
differingParts(const sim::Simulation& simulation, const Checkpoint& played,
               const Checkpoint& recorded, const std::vector<std::string>& recordedParts) {
    if (played.hash == recorded.hash) {
        return std::nullopt;
    }
    const std::vector<std::string> names = checkpointParts();
    const bool hasTrace = std::ranges::count(recordedParts, names.front()) != 0;
    std::map<std::string, std::string> own =
        hasTrace ? decltype(own)() : firstReleaseParts(simulation.frame());
    // The first release also has parts called "players" and so on, but they are of the state.
    for (std::size_t part = hasTrace ? 0 : Trace::partNames.size(); part < names.size(); ++part) {
        own[names[part]] = played.parts.substr(part * partDigits, partDigits);
    }
    std::vector<std::string> differing;
    for (std::size_t part = 0; part < recordedParts.size(); ++part) {
        if (const auto digits = own.find(recordedParts[part]);
            digits != own.end() &&
            recorded.parts.compare(part * partDigits, partDigits, digits->second) != 0) {
            differing.push_back(recordedParts[part]);
        }
    }
    return differing.empty() && names != recordedParts ? std::nullopt : std::optional(differing);
}

} // namespace playbench::replay
