#pragma once

#include "runtime/base/result.h"

#include <atomic>
#include <memory>

namespace playbench::editor {

/// How far a long import has come, and the way to cancel it. Copies share one state, which any
/// thread may read and write.
class Progress {
public:
    /// `stage` is a literal such as "Reading the workbook". Fails once the work is cancelled.
    Status report(const char* stage, std::size_t done, std::size_t total) const {
        state_->stage = stage;
        state_->share = total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total);
        return isCancelled() ? Status(Error{"It was cancelled."}) : Done{};
    }

    void cancel() const { state_->isCancelled = true; }
    bool isCancelled() const { return state_->isCancelled; }
    const char* stage() const { return state_->stage; }
    /// Of the present stage, from 0 to 1.
    double share() const { return state_->share; }

private:
    struct State {
        std::atomic<const char*> stage = "";
        std::atomic<double> share = 0;
        std::atomic<bool> isCancelled = false;
    };

    std::shared_ptr<State> state_ = std::make_shared<State>();
};

} // namespace playbench::editor
