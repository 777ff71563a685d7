#pragma once

#include "editor/checks/analysis.h"
#include "editor/project/compare/difference.h"
#include "runtime/base/result.h"

#include <functional>
#include <memory>

/// What the commands of `playbench` are made of. A new one is a file here and a line in main.cpp.
namespace playbench::editor::cli {

/// One argument of a command, and the variable that it fills.
struct Argument {
    struct Count {
        int* value = nullptr;
        int lowest = 1;
        int highest = 1;
    };
    using Target =
        std::variant<std::string*, std::vector<std::string>*, bool*, std::uint64_t*, Count>;

    /// "PROJECT" for a positional one; "--runs" or "-o,--output" for an option.
    std::string name;
    std::string help;
    Target target;
    bool required = false;
};

/// Prints a command's result as text or, with `--format json`, as one JSON value and nothing else.
class Output {
public:
    explicit Output(std::string format = "text") : format_(std::move(format)) {}

    const std::string& format() const { return format_; }

    /// Both return the exit status.
    int succeed(const std::string& text, const Json& json) const;
    int fail(const Error& error, const std::vector<Diagnostic>& diagnostics = {}) const;

    /// Diagnostics and then `text`, or `json` with the diagnostics added.
    int report(const std::vector<Diagnostic>& diagnostics, const std::string& text, Json json,
               int status) const;

private:
    std::string format_;
};

class Command {
public:
    virtual ~Command() = default;

    virtual std::string name() const = 0;
    virtual std::string help() const = 0;
    virtual std::vector<Argument> arguments() = 0;
    /// What --format takes.
    virtual std::vector<std::string> formats() const { return {"text", "json"}; }
    /// Returns the exit status: 0 fine, 1 the content is at fault, 2 wrong usage or failed I/O.
    virtual int run(const Output& output) const = 0;
};

std::unique_ptr<Command> newCommand();
std::unique_ptr<Command> validateCommand();
std::unique_ptr<Command> exportCommand();
std::unique_ptr<Command> verifyCommand();
std::unique_ptr<Command> evalCommand();
std::unique_ptr<Command> simulateCommand();
std::unique_ptr<Command> compareCommand();
std::unique_ptr<Command> tuneCommand();
std::unique_ptr<Command> reportCommand();
std::unique_ptr<Command> replayCommand();
std::unique_ptr<Command> testCommand();
std::unique_ptr<Command> importCommand();
std::unique_ptr<Command> syncCommand();
std::unique_ptr<Command> extractCommand();
std::unique_ptr<Command> renameCommand();
std::unique_ptr<Command> formatCommand();
std::unique_ptr<Command> diffCommand();
std::unique_ptr<Command> mergeCommand();
std::unique_ptr<Command> resolveCommand();
std::unique_ptr<Command> precommitCommand();
std::unique_ptr<Command> setupCommand();
std::unique_ptr<Command> migrateCommand();

/// Loads and checks the project at `path`.
Result<Analysis> analyse(const std::string& path);

/// A line for each record, and an indented one for each of its fields.
std::string describe(const std::vector<RecordDifference>& differences);
Json jsonOf(const std::vector<RecordDifference>& differences);

} // namespace playbench::editor::cli
