#pragma once

#include <functional>

namespace playbench::editor {

/// Calls `work` with every index below `count`, on all cores if there are enough to pay for it.
/// The caller works too and waits only for threads that have started, so it may itself be one of
/// the pool's. QtConcurrent::blockingMap deadlocks there. A thread takes `batch` indices at a time.
void forEachIndexInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                            std::size_t batch = 32);

} // namespace playbench::editor
