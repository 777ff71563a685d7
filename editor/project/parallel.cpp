#include "editor/project/parallel.h"

#include <QThreadPool>

#include <algorithm>
#include <atomic>
#include <future>
#include <ranges>
#include <vector>

namespace playbench::editor {

void forEachIndexInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                            std::size_t batch) {
    std::atomic<std::size_t> next = 0;
    const auto takeBatches = [&] {
        for (std::size_t start = next.fetch_add(batch); start < count;
             start = next.fetch_add(batch)) {
            for (std::size_t index = start; index < std::min(start + batch, count); ++index) {
                work(index);
            }
        }
    };
    // Through futures, so that an exception reaches the caller, and only once all have stopped.
    std::vector<std::future<void>> shares;
    QThreadPool& pool = *QThreadPool::globalInstance();
    while ((shares.size() + 1) * batch < count && std::ssize(shares) + 1 < pool.maxThreadCount()) {
        const auto task = std::make_shared<std::packaged_task<void()>>(takeBatches);
        std::future<void> share = task->get_future();
        if (!pool.tryStart([task] { (*task)(); })) {
            break;
        }
        shares.push_back(std::move(share));
    }
    shares.push_back(std::async(std::launch::deferred, takeBatches));
    std::ranges::for_each(std::views::reverse(shares), &std::future<void>::wait);
    std::ranges::for_each(shares, &std::future<void>::get);
}

} // namespace playbench::editor
