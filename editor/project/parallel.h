#pragma once

#include <QtConcurrentMap>

#include <numeric>
#include <vector>

namespace playbench::editor {

/// Calls `work` with every index below `count`, on all cores if there are enough to pay for it.
template <class Work>
void forEachIndexInParallel(std::size_t count, Work work) {
    constexpr std::size_t fewestForThreads = 32;
    std::vector<std::size_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    if (count < fewestForThreads) {
        std::ranges::for_each(indices, work);
    } else {
        QtConcurrent::blockingMap(indices, [&](std::size_t index) { work(index); });
    }
}

} // namespace playbench::editor
