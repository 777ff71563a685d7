#pragma once

#include "runtime/save/recording_file.h"

#include <fstream>

namespace playbench::save {

/// Writes a playthrough's recording to disk as it grows, so that it outlives a crash. It writes the
/// file once, appends to a tail file, and joins the two at the end. Taking over in the past starts
/// another file, so that the old one keeps what came after.
class Recorder {
public:
    /// Older recordings are deleted from the folder, unless they have notes or were not written
    /// here.
    static constexpr std::size_t kept = 20;

    /// Without a folder it writes nothing.
    explicit Recorder(std::filesystem::path folder = {},
                      content::AssetReader assets = content::noAssets());

    /// Starts on another run. Nothing is written until that run is played on or changed.
    void load(const replay::Playthrough& run);
    /// Writes what is new. Call it before every step.
    Status follow(const replay::Playthrough& run);
    /// Seals the recording, and writes it as one file.
    Status finish(replay::Playthrough& run);

    /// Empty until something has been written.
    const std::filesystem::path& file() const { return file_; }

private:
    bool hasUnwrittenChanges(const replay::Playthrough& run) const;
    Status rewrite(const replay::Playthrough& run);

    std::filesystem::path folder_;
    content::AssetReader assets_;
    std::filesystem::path file_;
    std::ofstream tail_;
    /// What is on disk.
    int revision_ = 0;
    int branch_ = 0;
    int endTick_ = 0;
    std::size_t commands_ = 0;
    std::size_t checkpoints_ = 0;
};

/// The recordings in a folder, the latest first.
std::vector<std::filesystem::path> recordingsIn(const std::filesystem::path& folder);

} // namespace playbench::save
