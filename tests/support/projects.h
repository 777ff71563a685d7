#pragma once

#include "editor/checks/analysis.h"
#include "editor/project/editing/edits.h"
#include "runtime/content/content.h"

#include <QTemporaryDir>

#include <nlohmann/json.hpp>

#include <filesystem>

namespace playbench::tests {

using editor::Project;

/// The value of a result that the test has no doubt about. A failure ends the program.
template <class Value>
Value must(Result<Value> result) {
    if (!result) {
        qFatal("%s", result.error().message.c_str());
    }
    return std::move(*result);
}

/// The message of a failure; empty for a success.
template <class Value>
std::string failureOf(const Result<Value>& result) {
    return result ? "" : result.error().message;
}

const Project& survivors();
const Project& rpg();
/// Any sample, by its folder's name.
const Project& sample(const std::string& id);

/// With one field set. `field` is "enemies/walker/max_health"; `json` is its value as JSON text.
Project with(const Project& project, const std::string& field, const std::string& json);

/// With a record's file replaced or added, or deleted if `text` is null.
Project withFile(const Project& project, const std::string& name, const char* text);

content::ContentPtr contentOf(const Project& project);

/// Each diagnostic as the command line prints it, a line each. Advice is left out.
std::string problemsOf(const Project& project);

/// A folder that lasts as long as the object, with a copy of a sample in "project".
class Sandbox {
public:
    explicit Sandbox(const std::string& sample = "survivors");

    std::filesystem::path path(const std::string& name = "project") const;
    std::string read(const std::string& name) const;
    void write(const std::string& name, const std::string& bytes) const;
    /// The bytes of every file in the project, hidden ones too, by path.
    std::map<std::string, std::string> files() const;

private:
    QTemporaryDir folder_;
};

struct Finished {
    int status = -1;
    std::string output;
    std::string errors;
};

/// Runs one of our programs in the sandbox.
Finished runProgram(const Sandbox& sandbox, const QString& program, const QStringList& arguments);

/// Runs git in the sandbox's project, with none of the user's settings.
Finished runGit(const Sandbox& sandbox, const QStringList& arguments);

/// The project after an edit that must succeed.
Project after(const Project& project, const editor::Edit& edit);

/// What a record's file holds at a field, as in `with`; null if nothing.
Json valueIn(const Project& project, const std::string& field);

/// Files that other people made, in the folder that PLAYBENCH_OUTSIDE_FILES names. It may be
/// absent.
std::filesystem::path outsideFiles();

} // namespace playbench::tests
