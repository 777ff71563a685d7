#include "editor/cli/command.h"

#include "editor/project/storage.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace playbench::editor::cli {
namespace {

Json toJson(const std::vector<Diagnostic>& diagnostics) {
    Json list = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        list.push_back({{"code", diagnostic.code},
                        {"severity", nameOf(diagnostic.severity)},
                        {"file", diagnostic.file},
                        {"line", diagnostic.position.line},
                        {"column", diagnostic.position.column},
                        {"pointer", diagnostic.pointer},
                        {"message", diagnostic.message}});
        if (diagnostic.fix) {
            list.back()["fix"] = diagnostic.fix->label;
        }
    }
    return list;
}

void print(const Json& json) {
    std::cout << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

} // namespace

int Output::succeed(const std::string& text, const Json& json) const {
    if (asJson_) {
        print(json);
    } else {
        std::cout << text << '\n';
    }
    return 0;
}

int Output::fail(const Error& error, const std::vector<Diagnostic>& diagnostics) const {
    if (asJson_) {
        print({{"error", error.message}, {"diagnostics", toJson(diagnostics)}});
    } else {
        for (const Diagnostic& diagnostic : diagnostics) {
            std::cerr << describe(diagnostic) + "\n";
        }
    }
    std::cerr << "playbench: " << error.message << '\n';
    return error.fault == Fault::Content ? 1 : 2;
}

int Output::report(const std::vector<Diagnostic>& diagnostics, const std::string& text, Json json,
                   int status) const {
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        lines += describe(diagnostic) + "\n";
    }
    json["diagnostics"] = toJson(diagnostics);
    succeed(lines + text, json);
    return status;
}

Result<Analysis> analyse(const std::string& path) {
    auto project = loadProject(path);
    if (!project) {
        return project.error();
    }
    return Analysis(std::move(*project));
}

} // namespace playbench::editor::cli
