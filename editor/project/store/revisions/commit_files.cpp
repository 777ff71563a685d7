#include "editor/project/store/revisions/commit_files.h"

#include "editor/project/store/git_program.h"
#include "runtime/base/files.h"
#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace playbench::editor {
namespace {

namespace fs = std::filesystem;

Status withScratchFolder(const std::function<Status(const fs::path&)>& work) {
    const QTemporaryDir folder;
    std::error_code failure;
    const fs::path path = fs::absolute(folder.path().toStdString(), failure);
    if (!folder.isValid() || !fs::create_directory(path / "files", failure)) {
        return Error{"Cannot make a temporary folder: " + folder.errorString().toStdString() + ".",
                     Fault::Io};
    }
    return work(path);
}

/// The entries of a list in which each ends in a zero byte.
QByteArrayList zeroEnded(const QByteArray& list) {
    QByteArrayList entries = list.split('\0');
    entries.removeLast();
    return entries;
}

/// `git config -z` gives each setting as its name, a line end and its value.
std::map<QString, QString> settingsIn(const QByteArray& list) {
    std::map<QString, QString> settings;
    for (const QString entry : zeroEnded(list)) {
        settings[entry.section('\n', 0, 0)] = entry.section('\n', 1);
    }
    return settings;
}

CommitFiles::Kind kindOfMode(const QByteArray& mode) {
    using Kind = CommitFiles::Kind;
    static const std::map<QByteArray, Kind> kinds = {
        {"040000", Kind::Folder}, {"120000", Kind::Link}, {"160000", Kind::Submodule}};
    return kinds.contains(mode) ? kinds.at(mode) : Kind::File;
}

/// What the bytes stand for if they are a pointer of Git LFS, and otherwise the bytes.
Result<std::string> followLfsPointer(const fs::path& store, const std::string& path,
                                     std::string bytes) {
    static const QRegularExpression pointer(
        R"(\Aversion https://git-lfs\.github\.com/spec/v1\r?\n(ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize (\d+))");
    constexpr std::size_t longestPointer = 1024;
    const auto match = pointer.match(QString::fromStdString(bytes.substr(0, longestPointer)));
    if (!match.hasMatch()) {
        return bytes;
    }
    if (match.hasCaptured(1)) {
        return Error{path + " is in Git LFS with an extension, which Playbench cannot undo.",
                     Fault::Io};
    }
    const std::string id = match.captured(2).toStdString();
    const fs::path file = store / "objects" / id.substr(0, 2) / id.substr(2, 2) / id;
    if (std::error_code failure; fs::file_size(file, failure) != match.captured(3).toULongLong()) {
        return Error{path + " is in Git LFS, and this version of it has not been downloaded. Run "
                            "'git lfs fetch' for the revision.",
                     Fault::Io};
    }
    return readFile(file);
}

Error withHintAtPartialClone(const Error& error) {
    return {"git lacks files of it, as a partial clone does until the revision has been checked "
            "out once. " +
                error.message,
            Fault::Io};
}

} // namespace

Result<CommitFiles> CommitFiles::open(const fs::path& gitFolder, const fs::path& top,
                                      const QByteArray& commit) {
    CommitFiles files;
    files.gitFolder_ = gitFolder;
    files.top_ = top;
    files.commit_ = commit;
    const Status opened = withScratchFolder([&](const fs::path& scratch) {
        Status done = files.list(scratch);
        done = done ? files.readSettings(scratch) : done;
        return done ? files.readAttributes(scratch) : done;
    });
    return opened ? Result<CommitFiles>(std::move(files)) : opened.error();
}

const CommitFiles::Entry* CommitFiles::find(const std::string& path) const {
    const auto found = entries_.find(path);
    return found != entries_.end() ? &found->second : nullptr;
}

Result<QByteArray> CommitFiles::git(const fs::path& scratch, const QStringList& arguments,
                                    const QByteArray& input) const {
    QProcessEnvironment variables;
    variables.insert("GIT_DIR", QString::fromStdString(gitFolder_));
    variables.insert("GIT_WORK_TREE", QString::fromStdString(scratch / "files"));
    variables.insert("GIT_INDEX_FILE", QString::fromStdString(scratch / "index"));
    // A partial clone would fetch what it lacks. An older git knows only the second of these.
    variables.insert("GIT_NO_LAZY_FETCH", "1");
    variables.insert("GIT_ALLOW_PROTOCOL", "none");
    std::error_code ignored;
    variables.insert("PLAYBENCH_WORK_TREE",
                     QString::fromStdString(fs::exists(top_, ignored) ? top_ : scratch / "files"));
    QStringList options;
    for (const char* setting :
         {"core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false",
          "core.sparseCheckout=false", "index.sparse=false", "submodule.recurse=false"}) {
        options << "-c" << setting;
    }
    return runGit(scratch / "files", options + arguments, input, variables);
}

Status CommitFiles::list(const fs::path& scratch) {
    const auto listing = git(scratch, {"ls-tree", "-r", "-t", "-z", commit_});
    if (!listing) {
        return listing.error();
    }
    entries_[""] = {};
    // Each line is "MODE TYPE OBJECT<tab>PATH", and a folder comes before what is in it.
    for (const QByteArray& line : zeroEnded(*listing)) {
        const qsizetype tab = line.indexOf('\t');
        const QByteArrayList words = line.left(tab).split(' ');
        const fs::path path = line.mid(tab + 1).toStdString();
        entries_[path] = {kindOfMode(words.first()), words.last()};
        entries_[path.parent_path()].names.push_back(path.filename());
    }
    return Done{};
}

Status CommitFiles::readSettings(const fs::path& scratch) {
    const auto list = git(scratch, {"config", "-z", "--list"});
    const auto shared = list ? git(scratch, {"rev-parse", "--git-common-dir"}) : list;
    if (!shared) {
        return shared.error();
    }
    std::map<QString, QString> settings = settingsIn(*list);
    const QString storage = settings["lfs.storage"];
    lfsFolder_ = fs::path(shared->chopped(1).toStdString()) /
                 (storage.isEmpty() ? "lfs" : storage.toStdString());
    convertsLineEnds_ = settings["core.eol"] == "crlf" || (settings.contains("core.autocrlf") &&
                                                           settings["core.autocrlf"] != "false" &&
                                                           settings["core.autocrlf"] != "input");
    for (const auto& [name, command] : settings) {
        if (name.startsWith("filter.") && !command.isEmpty() &&
            (name.endsWith(".smudge") || name.endsWith(".process"))) {
            // A filter that is not required fails in silence, and leaves the stored bytes.
            filterOptions_ << "-c" << name + "=cd \"$PLAYBENCH_WORK_TREE\" && " + command << "-c"
                           << name.section('.', 0, -2) + ".required=true";
        }
    }
    return Done{};
}

Status CommitFiles::readAttributes(const fs::path& scratch) {
    QByteArray paths;
    for (const auto& [path, entry] : entries_) {
        if (entry.kind == Kind::File) {
            paths += QByteArray::fromStdString(path) + '\0';
        }
    }
    // The attributes that count are the commit's own, so they are read from an index of it.
    const auto indexed = git(scratch, {"read-tree", commit_});
    const auto answers =
        indexed ? git(scratch, {"check-attr", "--cached", "--all", "--stdin", "-z"}, paths)
                : indexed;
    if (!answers) {
        return answers.error();
    }
    // Each answer is a path, an attribute and its value.
    const QByteArrayList words = zeroEnded(*answers);
    for (qsizetype next = 0; next + 2 < words.size(); next += 3) {
        Entry& entry = entries_[words[next].toStdString()];
        const QByteArray& name = words[next + 1];
        const QByteArray& value = words[next + 2];
        entry.isInLfs = entry.isInLfs || (name == "filter" && value == "lfs");
        entry.isConverted = entry.isConverted || name == "filter" || name == "ident" ||
                            name == "working-tree-encoding" || (name == "eol" && value != "lf");
    }
    return Done{};
}

std::vector<Result<std::string>> CommitFiles::read(const std::vector<std::string>& paths) const {
    std::set<std::string> stored;
    std::set<std::string> converted;
    for (const std::string& path : paths) {
        // The filter of Git LFS would download what it lacks, so it never runs.
        const Entry& entry = entries_.at(path);
        const bool needsCheckout =
            entry.kind == Kind::File && !entry.isInLfs && (entry.isConverted || convertsLineEnds_);
        (needsCheckout ? converted : stored).insert(path);
    }
    Contents contents;
    const Status done = withScratchFolder([&](const fs::path& scratch) {
        const Status first = stored.empty() ? Done{} : readStored(scratch, stored, contents);
        return first && !converted.empty() ? checkOut(scratch, converted, contents) : first;
    });
    std::vector<Result<std::string>> results;
    results.reserve(paths.size());
    for (const std::string& path : paths) {
        results.push_back(contents.contains(path) ? contents.at(path) : done.error());
    }
    return results;
}

Status CommitFiles::readStored(const fs::path& scratch, const std::set<std::string>& paths,
                               Contents& contents) const {
    QByteArray objects;
    for (const std::string& path : paths) {
        objects += entries_.at(path).object + '\n';
    }
    const auto batch = git(scratch, {"cat-file", "--batch"}, objects);
    if (!batch) {
        return withHintAtPartialClone(batch.error());
    }
    // Each answer is a line that ends in a size, that many bytes and a line end.
    qsizetype start = 0;
    for (const std::string& path : paths) {
        const qsizetype end = batch->indexOf('\n', start);
        bool isThere = false;
        const qsizetype size =
            batch->mid(start, end - start).split(' ').last().toLongLong(&isThere);
        if (!isThere) {
            return withHintAtPartialClone({"The first is " + path + "."});
        }
        start = end + size + 2;
        if (std::cmp_greater(size, limits::fileBytes)) {
            contents.emplace(path, Error{path + " is larger than the limit of 64 MiB."});
            continue;
        }
        std::string bytes = batch->mid(end + 1, size).toStdString();
        contents.emplace(path, entries_.at(path).isInLfs
                                   ? followLfsPointer(lfsFolder_, path, std::move(bytes))
                                   : std::move(bytes));
    }
    return Done{};
}

Status CommitFiles::checkOut(const fs::path& scratch, const std::set<std::string>& paths,
                             Contents& contents) const {
    QByteArray list;
    for (const std::string& path : paths) {
        list += QByteArray::fromStdString(path) + '\0';
    }
    const auto indexed = git(scratch, {"read-tree", commit_});
    const auto written =
        indexed
            ? git(scratch, filterOptions_ + QStringList{"checkout-index", "--stdin", "-z"}, list)
            : indexed;
    if (!written) {
        return Error{"A filter failed, or git lacks files as a partial clone does. " +
                         written.error().message,
                     Fault::Io};
    }
    for (const std::string& path : paths) {
        contents.emplace(path, readFile(scratch / "files" / path));
    }
    return Done{};
}

Result<CommitFiles> CommitFiles::openSubmodule(const std::string& path) const {
    std::vector<fs::path> places = {top_ / path / ".git"};
    const Status named = withScratchFolder([&](const fs::path& scratch) {
        const auto list =
            git(scratch, {"config", "-z", "--list", "--blob", commit_ + ":.gitmodules"});
        for (const auto& [name, value] : settingsIn(list ? *list : QByteArray())) {
            if (name.endsWith(".path") && value.toStdString() == path && !name.contains("..")) {
                places.push_back(gitFolder_ / "modules" / name.section('.', 1, -2).toStdString());
            }
        }
        return Status(Done{});
    });
    const QByteArray& commit = entries_.at(path).object;
    for (const fs::path& place : places) {
        const auto folder =
            firstLineOfGit("/", {"rev-parse", "--resolve-git-dir", QString::fromStdString(place)});
        if (auto files = folder ? open(*folder, top_ / path, commit) : folder.error()) {
            return files;
        }
    }
    constexpr qsizetype shortHash = 12;
    return named ? Error{"The submodule " + inQuotes(path) + " is not here with its commit " +
                             commit.left(shortHash).toStdString() +
                             ". Run 'git submodule update --init', and 'git fetch' in it.",
                         Fault::Io}
                 : named.error();
}

} // namespace playbench::editor
