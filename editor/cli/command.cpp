#include "editor/cli/command.h"

#include "editor/project/resolve.h"
#include "editor/project/store/storage.h"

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
    if (format_ != "text") {
        print(json);
    } else {
        std::cout << text << '\n';
    }
    return 0;
}

int Output::fail(const Error& error, const std::vector<Diagnostic>& diagnostics) const {
    if (format_ == "json") {
        print({{"error", error.message}, {"diagnostics", toJson(diagnostics)}});
    } else {
        for (const Diagnostic& diagnostic : diagnostics) {
            std::cerr << editor::describe(diagnostic) + "\n";
        }
    }
    std::cerr << "playbench: " << error.message << '\n';
    return error.fault == Fault::Content ? 1 : 2;
}

int Output::report(const std::vector<Diagnostic>& diagnostics, const std::string& text, Json json,
                   int status) const {
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        lines += editor::describe(diagnostic) + "\n";
    }
    json["diagnostics"] = format_ == "json" ? toJson(diagnostics) : Json();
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

std::string describe(const std::vector<RecordDifference>& differences) {
    std::string text;
    for (const auto& [kind, patch, fields] : differences) {
        const bool isRenamed = kind == RecordDifference::Kind::Renamed;
        text += std::string(nameOf(kind)) + " " +
                (isRenamed ? patch.before->key.name() + " → " : "") + patch.key.name() + "\n";
        for (const FieldDifference& field : fields) {
            text += "  " + pathOfPointer(field.pointer) + ": " + editor::describe(field) + "\n";
        }
    }
    return text;
}

Json jsonOf(const std::vector<RecordDifference>& differences) {
    Json list = Json::array();
    for (const auto& [kind, patch, fields] : differences) {
        Json& record = list.emplace_back(Json{
            {"record", patch.key.name()}, {"change", nameOf(kind)}, {"fields", Json::array()}});
        if (kind == RecordDifference::Kind::Renamed) {
            record["from"] = patch.before->key.name();
        }
        for (const FieldDifference& difference : fields) {
            Json& field = record["fields"].emplace_back(Json{{"pointer", difference.pointer}});
            for (const auto& [side, value] :
                 {std::pair{"old", difference.before}, {"new", difference.after}}) {
                if (value) {
                    field[side] = *value;
                }
            }
            if (difference.movedFrom) {
                field["moved_from"] = *difference.movedFrom;
            }
        }
    }
    return list;
}

} // namespace playbench::editor::cli
