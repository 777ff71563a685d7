#pragma once

#include "editor/exchange/links/link_plan.h"

#include <chrono>

namespace playbench::editor {

/// How a linked file stands with a project.
struct LinkState {
    enum class Kind : std::uint8_t {
        /// It has not been read yet, or is being written.
        Unknown,
        Current,
        Changed,
        Missing,
        /// The file has errors, or it or the link cannot be read.
        Faulty,
    };

    RecordKey key;
    /// As the link has it, or the link's own if that is broken.
    std::string file;
    Kind kind = Kind::Unknown;
    /// Why it is missing or faulty.
    std::string trouble = {};
    /// Null unless it has changed, or has errors in its cells.
    std::shared_ptr<const LinkPlan> plan = {};
    std::shared_ptr<const LinkDifferences> differences = {};

    friend bool operator==(const LinkState&, const LinkState&) = default;
};

LinkState unknownState(const Record& link);

/// Notices changes to linked files by looking again. Spreadsheets save in steps: they write in
/// place, or move the old file away and a new one in, which ends a watch on it. So a file is read
/// only once it stands still, and a fault is told only once it lasts.
class LinkPoll {
public:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds stillness{300};
    static constexpr std::chrono::milliseconds patience{2000};

    explicit LinkPoll(std::filesystem::path projectFolder) : folder_(std::move(projectFolder)) {}

    /// One for each link. While files and project stay as they are, it only asks for files' times.
    std::vector<LinkState> next(const Project& project, Clock::time_point now,
                                const Progress& progress = {});

private:
    struct Watched {
        RecordPtr link;
        /// Empty if the file is missing.
        std::string stamp;
        Clock::time_point since;
        LinkState state;
        /// Kept while an edit may change the state, so that it need not be read again.
        std::optional<Result<ImportFile>> file = {};
        std::optional<Project> plannedFor = {};
    };

    void look(Watched& watched, const Project& project, Clock::time_point now,
              const Progress& progress) const;

    std::filesystem::path folder_;
    std::map<RecordKey, Watched> watched_;
};

} // namespace playbench::editor
