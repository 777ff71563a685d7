#pragma once

#include "runtime/bundle/bundle.h"
#include "runtime/content/assets.h"
#include "runtime/replay/playthrough.h"

#include <filesystem>

namespace playbench::save {

constexpr int recordingFormat = 1;
constexpr std::string_view recordingExtension = ".pbrec";

struct RecordingFile {
    replay::Recording recording;
    /// By their paths in the project.
    bundle::Entries assets = {};
};

/// One file, with the assets that the content and its edits name.
Status writeRecording(const std::filesystem::path& file, const replay::Recording& recording,
                      const content::AssetReader& assets);

/// Includes the lines of its tail file, if a crash left one. A failure says that the file is
/// damaged, and where, or is of a newer format.
Result<RecordingFile> readRecording(const std::filesystem::path& file);

/// Whether it is a recording of a format that this version does not read.
bool isOfAnotherFormat(const std::filesystem::path& file);

/// While a run goes on, its new commands and checkpoints are added to this file.
inline std::filesystem::path tailOf(std::filesystem::path file) {
    return file.concat(".tail");
}

/// The lines of the log, from these positions in the commands and the checkpoints on.
std::string logOf(const replay::Recording& recording, std::size_t command = 0,
                  std::size_t checkpoint = 0);

/// The first line of a tail. It holds a hash of the log, so that a stale tail is ignored.
std::string tailHeading(const replay::Recording& recording);

/// "The replay diverges at tick 120, in bodies." It names both versions if they differ.
std::string describeDivergence(const replay::Recording& recording,
                               const replay::Divergence& divergence);

} // namespace playbench::save
