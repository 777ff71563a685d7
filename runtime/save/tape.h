#pragma once

#include "runtime/save/recording_file.h"

#include <fstream>

namespace playbench::save {

/// Keeps a playthrough on disk as it goes, so that it outlives a crash. It writes the file once,
/// then adds to its tail, and joins the two at the end. Taking over in the past starts another
/// file, so that what came after is kept.
class Tape {
public:
    /// The folder keeps this many of a tape's recordings, besides those with notes and all other
    /// files.
    static constexpr std::size_t kept = 20;

    /// Without a folder it writes nothing.
    explicit Tape(std::filesystem::path folder = {},
                  content::AssetReader assets = content::noAssets());

    /// Call it before every step. It writes nothing until the run has been played on from what it
    /// is now.
    void load(const replay::Playthrough& run);
    Status follow(const replay::Playthrough& run);
    Status finish(replay::Playthrough& run);

    /// Empty until something has been written.
    const std::filesystem::path& file() const { return file_; }

private:
    bool hasNews(const replay::Playthrough& run) const;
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
