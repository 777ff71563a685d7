#include "runtime/save/recorder.h"

#include <algorithm>
#include <array>
#include <ctime>

namespace playbench::save {

namespace {

constexpr std::string_view runPrefix = "run_";
/// For a recording with notes, which is never deleted.
constexpr std::string_view notedPrefix = "noted_";

std::filesystem::path newRecordingFile(const std::filesystem::path& folder,
                                       std::string_view prefix) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    std::array<char, 32> stamp{};
    std::strftime(stamp.data(), stamp.size(), "%Y-%m-%d_%H-%M-%S", localtime_r(&now, &local));
    std::error_code ignored;
    for (int number = 1;; ++number) {
        auto file = folder / (std::string(prefix) + stamp.data() +
                              (number > 1 ? "_" + std::to_string(number) : "") +
                              std::string(recordingExtension));
        if (!std::filesystem::exists(file, ignored)) {
            return file;
        }
    }
}

void removeOldRecordings(const std::filesystem::path& folder) {
    std::size_t count = 0;
    std::error_code ignored;
    for (const std::filesystem::path& file : recordingsIn(folder)) {
        if (file.filename().string().starts_with(runPrefix) && ++count >= Recorder::kept) {
            std::filesystem::remove(file, ignored);
            std::filesystem::remove(tailOf(file), ignored);
        }
    }
}

} // namespace

Recorder::Recorder(std::filesystem::path folder, content::AssetReader assets)
    : folder_(std::move(folder)), assets_(std::move(assets)) {}

void Recorder::load(const replay::Playthrough& run) {
    file_.clear();
    tail_.close();
    revision_ = run.revision();
    branch_ = run.branch();
    endTick_ = run.recording().endTick;
}

bool Recorder::hasUnwrittenChanges(const replay::Playthrough& run) const {
    return !folder_.empty() &&
           (run.revision() != revision_ || run.recording().endTick != endTick_ ||
            (!file_.empty() && run.recording().commands.size() != commands_));
}

Status Recorder::follow(const replay::Playthrough& run) {
    const replay::Recording& recording = run.recording();
    if (!hasUnwrittenChanges(run)) {
        return Done{};
    }
    if (!tail_.is_open() || run.revision() != revision_) {
        if (Status written = rewrite(run); !written) {
            return written;
        }
        tail_.open(tailOf(file_), std::ios::binary);
        tail_ << tailHeading(recording);
    }
    // Flushed, so that it survives a crash of this program.
    tail_ << logOf(recording, std::exchange(commands_, recording.commands.size()),
                   std::exchange(checkpoints_, recording.checkpoints.size()))
          << std::flush;
    endTick_ = recording.endTick;
    if (!tail_) {
        folder_.clear();
        return Error{"Cannot write " + tailOf(file_).string() + ", so the recording ends here.",
                     Fault::Io};
    }
    return Done{};
}

Status Recorder::finish(replay::Playthrough& run) {
    if (!hasUnwrittenChanges(run) && !tail_.is_open()) {
        return Done{};
    }
    run.seal();
    return rewrite(run);
}

Status Recorder::rewrite(const replay::Playthrough& run) {
    const replay::Recording& recording = run.recording();
    if (std::exchange(branch_, run.branch()) != run.branch()) {
        file_.clear();
    }
    const std::filesystem::path former = file_;
    const std::string_view prefix = recording.notes.empty() ? runPrefix : notedPrefix;
    if (file_.empty()) {
        removeOldRecordings(folder_);
    }
    if (!file_.filename().string().starts_with(prefix)) {
        file_ = newRecordingFile(folder_, prefix);
    }
    tail_.close();
    Status written = writeRecording(file_, recording, assets_);
    if (!written) {
        // Stops recording, so that the failure is reported once and not at every tick.
        folder_.clear();
        return written;
    }
    std::error_code ignored;
    if (!former.empty()) {
        std::filesystem::remove(tailOf(former), ignored);
    }
    if (former != file_) {
        std::filesystem::remove(former, ignored);
    }
    revision_ = run.revision();
    endTick_ = recording.endTick;
    commands_ = recording.commands.size();
    checkpoints_ = recording.checkpoints.size();
    return written;
}

std::vector<std::filesystem::path> recordingsIn(const std::filesystem::path& folder) {
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> dated;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == recordingExtension) {
            dated.emplace_back(entry.last_write_time(ignored), entry.path());
        }
    }
    std::ranges::sort(dated, std::greater());
    std::vector<std::filesystem::path> files(dated.size());
    std::ranges::transform(dated, files.begin(), [](const auto& one) { return one.second; });
    return files;
}

} // namespace playbench::save
