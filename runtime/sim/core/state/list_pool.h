#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace playbench::sim {

/// Empty lists with memory, for things that come and go during ticks, such as a shot's hits.
template <class List>
class ListPool {
public:
    /// Keeps `count` lists ready, each with room for `room` entries.
    ListPool(std::size_t count, std::size_t room) : count_(count), room_(room) {}

    void restock() {
        lists_.reserve(2 * count_);
        while (lists_.size() < count_) {
            lists_.emplace_back().reserve(room_);
        }
    }

    List take() {
        List list;
        if (!lists_.empty()) {
            list = std::move(lists_.back());
            lists_.pop_back();
        }
        list.reserve(room_);
        return list;
    }

    /// Moves the entries to a spare list, unless theirs has as much room.
    void lend(List& list) {
        if (list.capacity() < room_) {
            List roomy = take();
            std::ranges::move(list, std::back_inserter(roomy));
            list = std::move(roomy);
        }
    }

    void takeBack(List& list) {
        if (list.capacity() >= room_) {
            list.clear();
            lists_.push_back(std::move(list));
        }
    }

private:
    std::size_t count_;
    std::size_t room_;
    std::vector<List> lists_;
};

} // namespace playbench::sim
