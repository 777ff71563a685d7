#include "editor/cli/command.h"
#include "runtime/base/wording.h"

#include <QCoreApplication>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>

namespace playbench::editor::cli {
namespace {

constexpr std::array commandMakers = {
    newCommand,     validateCommand,  exportCommand, verifyCommand, evalCommand, simulateCommand,
    compareCommand, tuneCommand,      reportCommand, replayCommand, testCommand, importCommand,
    syncCommand,    extractCommand,   renameCommand, formatCommand, diffCommand, mergeCommand,
    resolveCommand, precommitCommand, setupCommand,  migrateCommand};

/// CLI11 would read "010" as octal and let "-1" wrap around.
template <class Number>
CLI::Option* addNumber(CLI::App& parser, const Argument& argument, Number& target, Number lowest,
                       Number highest) {
    const auto read = [&target, lowest, highest, name = argument.name](const std::string& text) {
        const char* end = text.data() + text.size();
        const auto [stop, failure] = std::from_chars(text.data(), end, target);
        if (failure != std::errc() || stop != end || target < lowest || target > highest) {
            throw CLI::ValidationError(name + " must be a whole number from " +
                                       std::to_string(lowest) + " to " + std::to_string(highest) +
                                       ", not " + inQuotes(text) + ".");
        }
    };
    return parser.add_option_function<std::string>(argument.name, read, argument.help)
        ->type_name("N");
}

CLI::Option* addArgument(CLI::App& parser, const Argument& argument) {
    if (const auto* count = std::get_if<Argument::Count>(&argument.target)) {
        return addNumber(parser, argument, *count->value, count->lowest, count->highest);
    }
    if (auto* const* number = std::get_if<std::uint64_t*>(&argument.target)) {
        return addNumber<std::uint64_t>(parser, argument, **number, 0, UINT64_MAX);
    }
    if (auto* const* flag = std::get_if<bool*>(&argument.target)) {
        return parser.add_flag(argument.name, **flag, argument.help);
    }
    if (auto* const* text = std::get_if<std::string*>(&argument.target)) {
        return parser.add_option(argument.name, **text, argument.help);
    }
    // A repeated option takes one value each time, or it would swallow the positional ones.
    return parser
        .add_option(argument.name, *std::get<std::vector<std::string>*>(argument.target),
                    argument.help)
        ->allow_extra_args(!argument.name.starts_with('-'));
}

std::string describeMisuse(const CLI::App& parser, const CLI::ParseError& error,
                           const std::vector<std::string>& names) {
    if (!parser.get_subcommands().empty()) {
        return std::string(error.what()) + "\nSee: playbench " +
               parser.get_subcommands().front()->get_name() + " --help";
    }
    const std::vector<std::string> words = parser.remaining();
    return (words.empty() ? "Name a command: " + listOf(names) + "."
                          : "There is no command " + inQuotes(words.front()) + "." +
                                didYouMean(words.front(), names)) +
           "\nSee: playbench --help";
}

int run(int argc, char** argv) {
    CLI::App parser("Checks, edits, exports and simulates Playbench projects.", "playbench");
    parser.set_version_flag("--version", "playbench " PLAYBENCH_VERSION);
    parser.require_subcommand(1);
    std::string format = "text";
    std::vector<std::unique_ptr<Command>> commands;
    std::vector<std::string> names;
    for (const auto make : commandMakers) {
        Command& command = *commands.emplace_back(make());
        CLI::App& own = *parser.add_subcommand(names.emplace_back(command.name()), command.help());
        for (const Argument& argument : command.arguments()) {
            addArgument(own, argument)->required(argument.required);
        }
        own.add_option("--format", format, "With json, standard output is one JSON value")
            ->check(CLI::IsMember(command.formats()));
    }
    try {
        parser.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return parser.exit(request);
    } catch (const CLI::ParseError& error) {
        return Output().fail({describeMisuse(parser, error, names), Fault::Usage});
    }
    const auto chosen = std::ranges::find(names, parser.get_subcommands().front()->get_name());
    const int status = commands[chosen - names.begin()]->run(Output(format));
    if (!std::cout.flush()) {
        return Output().fail({"Cannot write to standard output.", Fault::Io});
    }
    return status;
}

} // namespace
} // namespace playbench::editor::cli

int main(int argc, char** argv) {
    try {
        // Qt sees no arguments, so that it takes none of ours for its own.
        int onlyTheProgram = 1;
        const QCoreApplication application(onlyTheProgram, argv);
        return playbench::editor::cli::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "playbench: " << error.what() << '\n';
        return 2;
    }
}
