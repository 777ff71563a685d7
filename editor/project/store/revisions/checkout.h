#pragma once

#include "editor/project/store/revisions/commit_files.h"

#include <mutex>

namespace playbench::editor {

/// The disk as it would be with a commit checked out, and its submodules too. Paths are absolute.
/// Links are followed, also out of the repository. Any thread may use it.
class Checkout {
public:
    /// `top` must have no link in it.
    Checkout(const std::filesystem::path& top, CommitFiles files);

    /// The path without links. Fails if there is nothing there.
    Result<std::filesystem::path> resolve(const std::filesystem::path& path);

    Result<std::vector<std::string>> namesIn(const std::filesystem::path& folder);

    /// The bytes of each file, or why there are none.
    std::vector<Result<std::string>> read(const std::vector<std::filesystem::path>& files);

private:
    struct Place {
        std::filesystem::path path;
        /// Null outside the repository.
        const CommitFiles* commit = nullptr;
        std::string pathInCommit = {};
        /// Null if the commit has nothing there.
        const CommitFiles::Entry* entry = nullptr;
    };

    /// `linksLeft` ends a circle of links.
    Result<Place> walk(Place from, const std::filesystem::path& way, int& linksLeft);
    Result<Place> follow(const Place& link, const std::string& target, int& linksLeft);
    Result<Place> find(const std::filesystem::path& path);
    /// The path must have no link before its last name.
    Result<Place> placeAt(const std::filesystem::path& path);
    /// Empty if it is no link.
    Result<std::string> targetOf(const Place& place);
    std::string nameOf(const std::filesystem::path& path) const;

    std::filesystem::path top_;
    std::mutex mutex_;
    /// By their tops: the repository, and the submodules that have been entered.
    std::map<std::string, Result<CommitFiles>> commits_;
    std::map<std::string, Result<std::string>> linkTargets_;
    std::map<std::string, Result<Place>> folders_;
};

} // namespace playbench::editor
