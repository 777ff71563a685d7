#pragma once

#include "runtime/save/save_file.h"

/// Paying a run's rewards into the profiles. A run is paid its settlement while it is played, as if
/// it ended then, and later only the difference. So it is paid once however often it is resumed,
/// and what other runs buy or win in the meantime is kept.
namespace playbench::save {

/// A missing file gives no profiles. An older file's one open run is added to `openRuns`.
Result<Profiles> loadProfiles(const std::filesystem::path& file);

/// Null unless that run can be resumed.
const OpenRun* findOpenRun(const Profiles& profiles, int run);

/// Adds `due - paid` to `held`, and updates `paid` to match. A count never falls below 0: what
/// could not be taken back stays in `paid`, so that it cannot be earned again.
void payDifference(sim::Profile& held, sim::Profile& paid, const sim::Profile& due);

} // namespace playbench::save
