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

/// With what its tail adds, if the run was cut off. A failure says that the file is damaged, and
/// where, or is of a newer format.
Result<RecordingFile> readRecording(const std::filesystem::path& file);

/// Whether it is a recording of a format that this version does not read.
bool isOfAnotherFormat(const std::filesystem::path& file);

/// While a run goes on, its new commands and checkpoints are added to this file.
inline std::filesystem::path tailOf(std::filesystem::path file) {
    return file.concat(".tail");
}

/// The lines for what the recording has from these positions on. From the start, they are its log.
std::string logOf(const replay::Recording& recording, std::size_t command = 0,
                  std::size_t checkpoint = 0);

/// A tail starts with this line, which ties it to the file as it then was.
std::string tailHeading(const replay::Recording& recording);

/// "It diverges at tick 120 (0:02), in actors.x." and so on, with both versions if they differ.
std::string describeDivergence(const replay::Recording& recording,
                               const replay::Divergence& divergence);

} // namespace playbench::save
