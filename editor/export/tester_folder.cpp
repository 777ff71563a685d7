#include "editor/export/tester_folder.h"

#include "runtime/base/files.h"

#include <QDir>

namespace playbench::editor {
namespace {

constexpr auto startScript = R"sh(#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
exec "$here/playbench-player" "$here/game.zip" --record "$here/recordings" "$@"
)sh";

constexpr auto testerNote = R"(

Run play.sh. On Debian 12 it needs these packages:

    sudo apt install fonts-inter libsdl2-image-2.0-0 libsdl2-mixer-2.0-0 libsdl2-ttf-2.0-0 libstb0 libzip4

Move with W A S D, dash with Space, attack with F, and pause with Esc. Gamepads work too.
Each run is recorded. To report a bug, send the newest files of the folder "recordings".
)";

Status writeProgram(const std::filesystem::path& file, std::string_view bytes) {
    using enum std::filesystem::perms;
    Status written = writeFileAtomically(file, bytes);
    std::error_code failure;
    std::filesystem::permissions(file, owner_exec | group_exec | others_exec,
                                 std::filesystem::perm_options::add, failure);
    if (written && failure) {
        return Error{"Cannot make " + file.string() + " executable: " + failure.message() + ".",
                     Fault::Io};
    }
    return written;
}

} // namespace

Result<ExportSummary> exportForTester(const Analysis& analysis, const std::filesystem::path& folder,
                                      const std::filesystem::path& player) {
    if (const QDir target(folder);
        !target.isEmpty() && !(target.exists("game.zip") && target.exists("play.sh"))) {
        return Error{folder.string() + " holds other files. Choose a new or empty folder.",
                     Fault::Usage};
    }
    const auto program = readFile(player);
    auto summary = program ? exportBundle(analysis, folder / "game.zip") : program.error();
    if (!summary) {
        return summary;
    }
    const std::string note = analysis.project().name() + "\nContent " + summary->contentHash +
                             ", Playbench " PLAYBENCH_VERSION + testerNote;
    for (const Status& written : {writeProgram(folder / "play.sh", startScript),
                                  writeProgram(folder / "playbench-player", *program),
                                  writeFileAtomically(folder / "README.txt", note)}) {
        if (!written) {
            return written.error();
        }
    }
    return summary;
}

} // namespace playbench::editor
