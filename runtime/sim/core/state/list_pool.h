#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace playbench::sim {

/// A pool of empty lists that have their memory already, for things that come and go during ticks,
/// such as a shot's hits.
template <class List>
class ListPool {
public:
    /// Keeps `count` lists ready, each with memory for `capacity` entries.
    ListPool(std::size_t count, std::size_t capacity) : count_(count), capacity_(capacity) {}

    void restock() {
        lists_.reserve(2 * count_);
        while (lists_.size() < count_) {
            lists_.emplace_back().reserve(capacity_);
        }
    }

    List take() {
        List list;
        if (!lists_.empty()) {
            list = std::move(lists_.back());
            lists_.pop_back();
        }
        list.reserve(capacity_);
        return list;
    }

    /// Moves the entries to a list from the pool, unless their own has that capacity already.
    void lend(List& list) {
        if (list.capacity() < capacity_) {
            List larger = take();
            std::ranges::move(list, std::back_inserter(larger));
            list = std::move(larger);
        }
    }

    void takeBack(List& list) {
        if (list.capacity() >= capacity_) {
            list.clear();
            lists_.push_back(std::move(list));
        }
    }

private:
    std::size_t count_;
    std::size_t capacity_;
    std::vector<List> lists_;
};

} // namespace playbench::sim
