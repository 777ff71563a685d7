#pragma once

#include "runtime/sim/api/event.h"

#include <algorithm>
#include <span>
#include <vector>

namespace playbench::sim {

/// The latest events, by number. Reading takes none away.
class EventLog {
public:
    /// The reference is valid until the next event is added.
    Event& add(EventKind kind, int tick, double amount) {
        return events_.emplace_back(
            Event{.kind = kind, .amount = amount, .number = count(), .tick = tick});
    }

    /// The number that the next event will have.
    std::uint64_t count() const { return first_ + events_.size(); }

    std::span<const Event> since(std::uint64_t number) const {
        return std::span(events_).subspan(std::clamp(number, first_, count()) - first_);
    }

    /// Frees old events. It keeps those from `number` on, and the newest `keptEvents`.
    void trimBefore(std::uint64_t number) {
        // Waiting for twice as many spreads the cost of moving the rest.
        if (events_.size() >= 2 * keptEvents) {
            const std::size_t kept = std::max(keptEvents, since(number).size());
            first_ = count() - kept;
            events_.erase(events_.begin(), events_.end() - static_cast<std::ptrdiff_t>(kept));
        }
    }

    /// The numbers go on.
    void clear() {
        first_ = count();
        events_.clear();
    }

    void reserve(std::size_t capacity) { events_.reserve(capacity); }

private:
    std::vector<Event> events_;
    std::uint64_t first_ = 0;
};

} // namespace playbench::sim
