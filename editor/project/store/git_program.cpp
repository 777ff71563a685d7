#include "editor/project/store/git_program.h"

#include <QDir>
#include <QProcess>

namespace playbench::editor {
namespace {

/// Warnings and the words of other programs may come before git's own reason.
std::string complaintIn(const QByteArray& errors) {
    const QByteArrayList lines = errors.split('\n');
    const auto fatal = std::ranges::find_if(
        lines, [](const QByteArray& line) { return line.startsWith("fatal: "); });
    return QString::fromUtf8(fatal != lines.end() ? *fatal : lines.first()).toStdString();
}

bool isInAWorkTree(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::path top =
        std::filesystem::weakly_canonical(QDir(folder).filesystemAbsolutePath(), ignored);
    while (!std::filesystem::exists(top / ".git", ignored)) {
        if (top == top.parent_path()) {
            return false;
        }
        top = top.parent_path();
    }
    return true;
}

/// GIT_DIR, which git sets for the hooks of a linked work tree, makes git take the folder that it
/// runs in for the top of the work tree. It is meant for our own folder, and git runs in another.
QProcessEnvironment environmentFor(const std::filesystem::path& folder) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (environment.contains("GIT_DIR") && !environment.contains("GIT_WORK_TREE")) {
        if (isInAWorkTree(folder)) {
            environment.remove("GIT_DIR");
        } else {
            environment.insert("GIT_WORK_TREE", ".");
        }
    }
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE"}) {
        if (environment.contains(name)) {
            environment.insert(name, QDir(environment.value(name)).absolutePath());
        }
    }
    return environment;
}

} // namespace

Result<QByteArray> runGit(const std::filesystem::path& folder, const QStringList& arguments,
                          const QByteArray& input, const QProcessEnvironment& variables) {
    QProcessEnvironment environment = environmentFor(folder);
    environment.insert(variables);
    QProcess git;
    git.setProcessEnvironment(environment);
    git.start("git", QStringList{"-C", QDir(folder).path()} + arguments);
    if (!git.waitForStarted()) {
        return Error{"Cannot run git: " + git.errorString().toStdString() + ".", Fault::Io};
    }
    git.write(input);
    git.closeWriteChannel();
    if (!git.waitForFinished(-1) || git.exitStatus() != QProcess::NormalExit ||
        git.exitCode() != 0) {
        return Error{"git says: " + complaintIn(git.readAllStandardError()), Fault::Io};
    }
    return git.readAllStandardOutput();
}

Result<std::string> firstLineOfGit(const std::filesystem::path& folder,
                                   const QStringList& arguments) {
    const auto output = runGit(folder, arguments);
    return output ? Result<std::string>(output->split('\n').first().toStdString()) : output.error();
}

} // namespace playbench::editor
