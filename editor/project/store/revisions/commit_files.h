#pragma once

#include "runtime/base/result.h"

#include <QProcessEnvironment>

#include <filesystem>
#include <map>
#include <set>

namespace playbench::editor {

/// The files of one commit of one repository, by their paths from its top. Reading them leaves the
/// working tree and the index alone, and fetches nothing.
class CommitFiles {
public:
    enum class Kind : std::uint8_t { File, Folder, Link, Submodule };

    struct Entry {
        Kind kind = Kind::Folder;
        /// Of a submodule, its commit.
        QByteArray object = {};
        /// Of a folder.
        std::vector<std::string> names = {};
        /// Whether a checkout would write other bytes than git stores.
        bool isConverted = false;
        bool isInLfs = false;
    };

    /// `top` is the working tree, where filters expect to run. It need not exist.
    static Result<CommitFiles> open(const std::filesystem::path& gitFolder,
                                    const std::filesystem::path& top, const QByteArray& commit);

    /// Null if there is none. The top is "".
    const Entry* find(const std::string& path) const;

    /// What a checkout would write for each file, and for a link its target.
    std::vector<Result<std::string>> read(const std::vector<std::string>& paths) const;

    /// The repository may be checked out at that path, or only be kept within this one.
    Result<CommitFiles> openSubmodule(const std::string& path) const;

private:
    using Contents = std::map<std::string, Result<std::string>>;

    /// With `scratch` as the working tree, and an index in it.
    Result<QByteArray> git(const std::filesystem::path& scratch, const QStringList& arguments,
                           const QByteArray& input = {}) const;
    Status list(const std::filesystem::path& scratch);
    Status readSettings(const std::filesystem::path& scratch);
    Status readAttributes(const std::filesystem::path& scratch);
    Status readStored(const std::filesystem::path& scratch, const std::set<std::string>& paths,
                      Contents& contents) const;
    Status checkOut(const std::filesystem::path& scratch, const std::set<std::string>& paths,
                    Contents& contents) const;

    std::filesystem::path gitFolder_;
    std::filesystem::path top_;
    QByteArray commit_;
    std::map<std::string, Entry> entries_;
    std::filesystem::path lfsFolder_;
    /// Options for git that make its filters run as in a checkout.
    QStringList filterOptions_;
    bool convertsLineEnds_ = false;
};

} // namespace playbench::editor
