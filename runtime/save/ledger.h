#pragma once

#include "runtime/save/save_file.h"

/// The book-keeping of profiles. A run is paid its settlement while it is played, as if it ended
/// then, and later only the difference. So it is paid once, however often it goes on, and what is
/// bought or won elsewhere in the meantime stands.
namespace playbench::save {

/// With no file there are no profiles yet. The open run of an older file is among `openRuns`.
Result<Profiles> loadProfiles(const std::filesystem::path& file);

/// Null unless that run can go on.
const OpenRun* findOpenRun(const Profiles& profiles, int run);

/// Moves `held` by the difference from `paid` to `due`, and `paid` along with it. What `held` has
/// no longer got to give back stays in `paid`, so that it cannot be earned again.
void payDifference(sim::Profile& held, sim::Profile& paid, const sim::Profile& due);

} // namespace playbench::save
