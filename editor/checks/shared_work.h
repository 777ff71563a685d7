#pragma once

#include <any>
#include <map>
#include <mutex>
#include <string>

namespace playbench::editor {

/// Results that many records need, such as the size of an image, kept for one round of checks. Safe
/// to use from several threads.
class SharedWork {
public:
    /// What `work` returns, or returned when it was first asked for under this name.
    template <class Work>
    auto once(const std::string& name, Work work) {
        using Value = decltype(work());
        std::unique_lock lock(mutex_);
        if (const auto known = results_.find(name); known != results_.end()) {
            return std::any_cast<Value>(known->second);
        }
        lock.unlock();
        Value result = work();
        lock.lock();
        results_.emplace(name, result);
        return result;
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::any> results_;
};

} // namespace playbench::editor
