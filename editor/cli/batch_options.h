#pragma once

#include "editor/balance/batch.h"
#include "editor/cli/command.h"

namespace playbench::editor::cli {

/// The options of every command that has bots play.
class BatchOptions {
public:
    explicit BatchOptions(int runs) { batch_.runs = runs; }

    /// The command's own, and then these.
    std::vector<Argument> after(std::vector<Argument> own);
    Result<Batch> batchFor(const content::Content& all) const;

private:
    Batch batch_;
    std::string bot_{bots::skills().front().name};
    std::vector<std::string> preferences_;
    int players_ = 1;
};

/// Counts finished runs on a terminal's standard error, as long as it lasts.
class RunCounter {
public:
    /// 0 if the number is not known.
    explicit RunCounter(std::size_t runs) : runs_(runs) {}
    ~RunCounter();
    Watch watch();

private:
    std::size_t runs_;
    std::size_t finished_ = 0;
};

} // namespace playbench::editor::cli
