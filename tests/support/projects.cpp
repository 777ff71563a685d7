#include "tests/support/projects.h"

#include "editor/export/playable.h"
#include "editor/project/storage.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

namespace playbench::tests {
namespace {

constexpr auto sampleFolder = PLAYBENCH_SOURCE "/sample_content/survivors";

} // namespace

const Project& survivors() {
    static const Project project = must(editor::loadProject(sampleFolder));
    return project;
}

Project with(const Project& project, const std::string& field, const std::string& json) {
    const std::size_t end = field.find('/', field.find('/') + 1);
    const auto key = editor::RecordKey::parse(field.substr(0, end));
    return project.with(must(setField(project, key, field.substr(end), Json::parse(json))).patches);
}

Project withFile(const Project& project, const std::string& name, const char* text) {
    const auto key = editor::RecordKey::parse(name);
    const editor::Patch patch = {key, project.find(key),
                                 text != nullptr ? editor::readRecord(key, text) : nullptr};
    return project.with({&patch, 1});
}

content::ContentPtr contentOf(const Project& project) {
    auto content = editor::playableContent(editor::Analysis(project));
    if (!content) {
        qFatal("%s\n%s", content.error().message.c_str(), problemsOf(project).c_str());
    }
    return *content;
}

std::string problemsOf(const Project& project) {
    const editor::Analysis analysis(project);
    std::string lines;
    for (const editor::Diagnostic& diagnostic : analysis.diagnostics()) {
        if (diagnostic.severity != editor::Severity::Advice) {
            lines += (lines.empty() ? "" : "\n") + describe(diagnostic);
        }
    }
    return lines;
}

Sandbox::Sandbox() {
    std::filesystem::copy(sampleFolder, path(), std::filesystem::copy_options::recursive);
}

std::filesystem::path Sandbox::path(const std::string& name) const {
    return QDir(folder_.path()).filesystemCanonicalPath() / name;
}

std::string Sandbox::read(const std::string& name) const {
    return must(readFile(path(name)));
}

void Sandbox::write(const std::string& name, const std::string& bytes) const {
    must(writeFileAtomically(path(name), bytes));
}

Finished runProgram(const Sandbox& sandbox, const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(QDir(sandbox.path("")).path());
    process.start(QCoreApplication::applicationDirPath() + "/" + program, arguments);
    const bool ended =
        process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace playbench::tests
