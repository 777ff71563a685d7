#include "editor/exchange/links/link_poll.h"

#include <sys/stat.h>

namespace playbench::editor {
namespace {

/// Differs after any write or replacement, even one that keeps the size and sets the old time.
std::string stampOfLinkedFile(const std::filesystem::path& file) {
    struct stat status{};
    std::string stamp;
    if (::stat(file.c_str(), &status) == 0) {
        for (const std::int64_t part :
             {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
              status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
            stamp.append(std::to_string(part)).append(" ");
        }
    }
    return stamp;
}

LinkState stateOfLink(const Project& project, const Record& link, const Result<ImportFile>& file,
                      const Progress& progress) {
    LinkState state = unknownState(link);
    auto plan = file ? planLink(project, link.key, *file, progress) : file.error();
    auto differences = plan ? differencesOfLink(*plan) : plan.error();
    if (differences && differences->isEmpty() && !differences->hasFileChanged) {
        state.kind = LinkState::Kind::Current;
        return state;
    }
    state.plan = plan ? std::make_shared<const LinkPlan>(std::move(*plan)) : nullptr;
    if (differences) {
        state.kind = LinkState::Kind::Changed;
        state.differences = std::make_shared<const LinkDifferences>(std::move(*differences));
    } else {
        state.kind = LinkState::Kind::Faulty;
        state.trouble = differences.error().message;
    }
    return state;
}

} // namespace

LinkState unknownState(const Record& link) {
    const std::string file = linkedFileOf(link);
    return {link.key, file.empty() ? link.key.file() : file};
}

std::vector<LinkState> LinkPoll::next(const Project& project, Clock::time_point now,
                                      const Progress& progress) {
    std::erase_if(watched_, [&](const auto& entry) { return !project.find(entry.first); });
    std::vector<LinkState> states;
    for (const RecordPtr& link : project.records(linkFolder)) {
        Watched& watched = watched_[link->key];
        const std::string stamp = stampOfLinkedFile(folder_ / linkedFileOf(*link));
        if (!watched.link || stamp != watched.stamp) {
            watched = {link, stamp, now, unknownState(*link)};
        } else if (link != watched.link) {
            watched = {link, stamp, watched.since, unknownState(*link)};
        }
        if (now - watched.since >= stillness) {
            look(watched, project, now, progress);
        }
        const bool isPassing = !watched.state.trouble.empty() && now - watched.since < patience;
        states.push_back(isPassing ? unknownState(*link) : watched.state);
    }
    return states;
}

void LinkPoll::look(Watched& watched, const Project& project, Clock::time_point now,
                    const Progress& progress) const {
    // An edit makes no difference to a file that still gives its baseline.
    if (watched.state.kind == LinkState::Kind::Current ||
        (watched.plannedFor && patchesBetween(*watched.plannedFor, project).empty())) {
        return;
    }
    if (!watched.file) {
        watched.file = openLinkedFile(folder_, *watched.link, progress);
    }
    watched.state = stateOfLink(project, *watched.link, *watched.file, progress);
    watched.plannedFor = project;
    if (const std::string stamp = stampOfLinkedFile(folder_ / linkedFileOf(*watched.link));
        stamp != watched.stamp || progress.isCancelled()) {
        watched = {watched.link, stamp, now, unknownState(*watched.link)};
    } else if (watched.state.kind == LinkState::Kind::Current) {
        watched.file.reset();
        watched.plannedFor.reset();
    } else if (!*watched.file && watched.file->error().fault == Fault::Io) {
        // A lock or a lost connection can end without a change to the file.
        watched.file.reset();
        watched.plannedFor.reset();
        watched.state.kind = stamp.empty() ? LinkState::Kind::Missing : LinkState::Kind::Faulty;
    }
}

} // namespace playbench::editor
