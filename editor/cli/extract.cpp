#include "editor/exchange/sheets/extract.h"

#include "editor/cli/command.h"
#include "editor/exchange/maps/tiled/tiled_export.h"
#include "editor/exchange/translations/strings_extract.h"
#include "editor/project/store/storage.h"
#include "editor/project/strings.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::cli {
namespace {

class Extract final : public Command {
public:
    std::string name() const override { return "extract"; }
    std::string help() const override {
        return "Write a type or a record as a CSV, TSV or JSON table, a level as a Tiled map, or "
               "the strings for translators";
    }

    std::vector<Argument> arguments() override {
        return {{"PROJECT", "The project's folder", &project_, true},
                {"TYPE",
                 "A type such as enemies, a record such as wave_tables/main, strings, or "
                 "strings/LANGUAGE",
                 &subject_, true},
                {"-o,--output", "The file to write; its extension picks the format", &file_, true}};
    }

    int run(const Output& output) const override {
        const RecordKey subject = RecordKey::parse(subject_);
        const auto project = loadProject(project_);
        if (const Status written = project ? write(*project, subject) : project.error(); !written) {
            return output.fail(written.error());
        }
        if (subject.type == stringsName) {
            const std::size_t strings = sourceStrings(ResolvedProject(*project)).size();
            return output.succeed("Wrote " + countOf(strings, "string") + " to " + file_ + ".",
                                  {{"file", file_}, {"strings", strings}});
        }
        const std::size_t records = subject.id.empty() ? project->records(subject.type).size() : 1;
        return output.succeed("Wrote " + countOf(records, "record") + " to " + file_ + ".",
                              {{"file", file_}, {"records", records}});
    }

private:
    Status write(const Project& project, const RecordKey& subject) const {
        if (isTiledName(file_)) {
            return extractTiledMap(project, projectFolder(project_), subject, file_);
        }
        const auto bytes = extractFile(project, subject, file_);
        return bytes ? writeFileAtomically(file_, *bytes) : bytes.error();
    }

    std::string project_;
    std::string subject_;
    std::string file_;
};

} // namespace

std::unique_ptr<Command> extractCommand() {
    return std::make_unique<Extract>();
}

} // namespace playbench::editor::cli
