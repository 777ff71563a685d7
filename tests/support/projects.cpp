#include "tests/support/projects.h"

#include "editor/export/playable.h"
#include "editor/project/store/storage.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

namespace playbench::tests {
namespace {

std::string folderOf(const std::string& sample) {
    return PLAYBENCH_SOURCE "/sample_content/" + sample;
}

Finished run(const std::filesystem::path& folder, const QString& program,
             const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("GIT_CONFIG_GLOBAL", QProcess::nullDevice());
    environment.insert("GIT_CONFIG_NOSYSTEM", "1");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QDir(folder).path());
    process.start(program, arguments);
    const bool ended =
        process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace

const Project& sample(const std::string& id) {
    static std::map<std::string, Project> projects;
    if (!projects.contains(id)) {
        projects.emplace(id, must(editor::loadProject(folderOf(id))));
    }
    return projects.at(id);
}

const Project& survivors() {
    return sample("survivors");
}

const Project& rpg() {
    return sample("rpg");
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

Sandbox::Sandbox(const std::string& sample) {
    std::filesystem::copy(folderOf(sample), path(), std::filesystem::copy_options::recursive);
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

std::map<std::string, std::string> Sandbox::files() const {
    std::map<std::string, std::string> all;
    for (const auto& file : std::filesystem::recursive_directory_iterator(path())) {
        if (file.is_regular_file()) {
            all[file.path().lexically_relative(path())] = must(readFile(file.path()));
        }
    }
    return all;
}

Finished runProgram(const Sandbox& sandbox, const QString& program, const QStringList& arguments) {
    return run(sandbox.path(""), QCoreApplication::applicationDirPath() + "/" + program, arguments);
}

Finished runGit(const Sandbox& sandbox, const QStringList& arguments) {
    return run(sandbox.path(), "git",
               QStringList{"-c", "user.name=Test", "-c", "user.email=test@example.com"} +
                   arguments);
}

Project after(const Project& project, const editor::Edit& edit) {
    return project.with(must(edit).patches);
}

Json valueIn(const Project& project, const std::string& field) {
    const std::size_t end = std::min(field.find('/', field.find('/') + 1), field.size());
    const editor::RecordPtr record = project.find(editor::RecordKey::parse(field.substr(0, end)));
    const Json* value =
        record && record->value ? findValue(*record->value, field.substr(end)) : nullptr;
    return value != nullptr ? *value : Json();
}

std::filesystem::path outsideFiles() {
    return qEnvironmentVariable("PLAYBENCH_OUTSIDE_FILES", PLAYBENCH_SOURCE "/../shared/real")
        .toStdString();
}

} // namespace playbench::tests
