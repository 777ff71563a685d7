#include "runtime/save/payouts.h"

#include "runtime/save/save_paths.h"

#include <algorithm>

namespace playbench::save {
namespace {

using Counts = std::map<std::string, int>;

void payCount(int& held, int& paid, int due) {
    constexpr std::int64_t most = 1'000'000'000;
    const auto next =
        static_cast<int>(std::clamp<std::int64_t>(std::int64_t{held} + due - paid, 0, most));
    paid += next - std::exchange(held, next);
}

void payCounts(Counts& held, Counts& paid, Counts due) {
    for (const auto& entry : paid) {
        due.emplace(entry.first, 0);
    }
    for (const auto& [id, count] : due) {
        payCount(held[id], paid[id], count);
    }
    const auto isNone = [](const auto& entry) { return entry.second == 0; };
    std::erase_if(held, isNone);
    std::erase_if(paid, isNone);
}

} // namespace

Result<Profiles> loadProfiles(const std::filesystem::path& file) {
    auto profiles = isThere(file) ? readProfiles(file) : Profiles();
    if (profiles && !profiles->ifEnded.empty() &&
        findOpenRun(*profiles, profiles->run) == nullptr) {
        profiles->openRuns.push_back({"", profiles->run, profiles->players, profiles->ifEnded});
    }
    return profiles;
}

const OpenRun* findOpenRun(const Profiles& profiles, int run) {
    const auto open = std::ranges::find(profiles.openRuns, run, &OpenRun::run);
    return open != profiles.openRuns.end() ? &*open : nullptr;
}

void payDifference(sim::Profile& held, sim::Profile& paid, const sim::Profile& due) {
    payCount(held.bank, paid.bank, due.bank);
    payCount(held.runs, paid.runs, due.runs);
    payCounts(held.gear, paid.gear, due.gear);
    payCounts(held.skills, paid.skills, due.skills);
    if (paid.worn != due.worn) {
        std::erase_if(held.worn, [&](const std::string& id) { return paid.worn.contains(id); });
        held.worn.insert(due.worn.begin(), due.worn.end());
        paid.worn = due.worn;
    }
    std::erase_if(held.worn, [&](const std::string& id) { return !held.gear.contains(id); });
    held.unlocked.insert(due.unlocked.begin(), due.unlocked.end());
    paid.unlocked = due.unlocked;
}

} // namespace playbench::save
