#include "editor/project/store/revisions/checkout.h"

#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <ranges>

namespace playbench::editor {

namespace fs = std::filesystem;

Checkout::Checkout(const fs::path& top, CommitFiles files) : top_(top) {
    commits_.emplace(top, std::move(files));
}

std::string Checkout::nameOf(const fs::path& path) const {
    const fs::path relative = path.lexically_relative(top_);
    return inQuotes((*relative.begin() == ".." ? path : relative).string());
}

Result<Checkout::Place> Checkout::placeAt(const fs::path& path) {
    const std::string& text = path.native();
    // A submodule's top sorts after that of the repository around it.
    for (const auto& [top, commit] : std::views::reverse(commits_)) {
        if (!text.starts_with(top) || (text.size() > top.size() && text[top.size()] != '/')) {
            continue;
        }
        if (!commit) {
            return commit.error();
        }
        const std::string inner = text.substr(std::min(top.size() + 1, text.size()));
        const CommitFiles::Entry* entry = commit->find(inner);
        if (entry != nullptr && entry->kind == CommitFiles::Kind::Submodule) {
            commits_.emplace(text, commit->openSubmodule(inner));
            return placeAt(path);
        }
        return Place{path, &*commit, inner, entry};
    }
    return Place{path};
}

Result<std::string> Checkout::targetOf(const Place& place) {
    if (place.commit == nullptr) {
        std::error_code notALink;
        return fs::read_symlink(place.path, notALink).string();
    }
    if (place.entry->kind != CommitFiles::Kind::Link) {
        return std::string();
    }
    if (!linkTargets_.contains(place.path)) {
        // One call of git serves all links of the folder.
        const fs::path folder = fs::path(place.pathInCommit).parent_path();
        std::vector<std::string> links;
        for (const std::string& name : place.commit->find(folder)->names) {
            if (place.commit->find(folder / name)->kind == CommitFiles::Kind::Link) {
                links.push_back(folder / name);
            }
        }
        const auto targets = place.commit->read(links);
        for (std::size_t index = 0; index < links.size(); ++index) {
            linkTargets_.emplace(place.path.parent_path() / fs::path(links[index]).filename(),
                                 targets[index]);
        }
    }
    return linkTargets_.at(place.path);
}

Result<Checkout::Place> Checkout::follow(const Place& link, const std::string& target,
                                         int& linksLeft) {
    if (linksLeft-- == 0) {
        return Error{"The link " + nameOf(link.path) + " leads in a circle.", Fault::Io};
    }
    const auto folder = placeAt(link.path.parent_path());
    auto end = folder ? walk(*folder, target, linksLeft) : folder;
    if (end || linksLeft < 0) {
        return end;
    }
    return Error{"The link " + nameOf(link.path) + " leads to " + inQuotes(target) + ". " +
                     end.error().message,
                 Fault::Io};
}

Result<Checkout::Place> Checkout::walk(Place from, const fs::path& way, int& linksLeft) {
    for (const fs::path& step : way) {
        if (step.empty() || step == ".") {
            continue;
        }
        auto next = placeAt(step == ".." ? from.path.parent_path() : from.path / step);
        if (!next) {
            return next;
        }
        if (std::error_code ignored; next->commit != nullptr
                                         ? next->entry == nullptr
                                         : !fs::exists(fs::symlink_status(next->path, ignored))) {
            return Error{"There is no " + nameOf(next->path) +
                             (next->commit != nullptr ? " in the revision." : "."),
                         Fault::Io};
        }
        const auto target = targetOf(*next);
        if (!target) {
            return target.error();
        }
        next = target->empty() ? next : follow(*next, *target, linksLeft);
        if (!next) {
            return next;
        }
        from = std::move(*next);
    }
    return from;
}

Result<Checkout::Place> Checkout::find(const fs::path& path) {
    // As many as Linux follows.
    int linksLeft = 40;
    const fs::path folder = path.parent_path();
    if (!folders_.contains(folder)) {
        folders_.emplace(folder, walk({"/"}, folder, linksLeft));
    }
    const Result<Place>& start = folders_.at(folder);
    return start ? walk(*start, path.filename(), linksLeft) : start;
}

Result<fs::path> Checkout::resolve(const fs::path& path) {
    const std::scoped_lock lock(mutex_);
    const auto place = find(path);
    return place ? Result<fs::path>(place->path) : place.error();
}

Result<std::vector<std::string>> Checkout::namesIn(const fs::path& folder) {
    const std::scoped_lock lock(mutex_);
    const auto place = find(folder);
    if (!place) {
        return place.error();
    }
    if (place->commit != nullptr) {
        return place->entry->names;
    }
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator next(place->path, failure); !failure && next != end(next);
         next.increment(failure)) {
        names.push_back(next->path().filename());
    }
    if (failure) {
        return Error{"Cannot read " + nameOf(place->path) + ": " + failure.message() + ".",
                     Fault::Io};
    }
    return names;
}

std::vector<Result<std::string>> Checkout::read(const std::vector<fs::path>& files) {
    struct Request {
        std::vector<std::size_t> positions;
        std::vector<std::string> paths;
    };
    std::vector<Result<std::string>> contents(files.size(), std::string());
    std::map<const CommitFiles*, Request> requests;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const std::scoped_lock lock(mutex_);
        if (const auto place = find(files[index]); !place || place->commit == nullptr) {
            contents[index] = place ? readFile(place->path) : place.error();
        } else if (place->entry->kind != CommitFiles::Kind::File) {
            contents[index] = Error{nameOf(files[index]) + " is a folder.", Fault::Io};
        } else {
            requests[place->commit].positions.push_back(index);
            requests[place->commit].paths.push_back(place->pathInCommit);
        }
    }
    for (const auto& [commit, request] : requests) {
        auto answers = commit->read(request.paths);
        for (std::size_t index = 0; index < answers.size(); ++index) {
            contents[request.positions[index]] = std::move(answers[index]);
        }
    }
    return contents;
}

} // namespace playbench::editor
