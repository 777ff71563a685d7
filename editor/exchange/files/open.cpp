#include "editor/exchange/files/import.h"
#include "editor/exchange/json/castle_tables.h"
#include "editor/exchange/json/json_tables.h"
#include "editor/exchange/translations/strings_import.h"
#include "editor/exchange/workbooks/workbook.h"
#include "editor/project/text/lfs_pointer.h"
#include "runtime/base/wording.h"

#include <set>

namespace playbench::editor {
namespace {

Status openWorkbook(ImportFile& file, const std::string& bytes, const Progress& progress) {
    auto sheets = readWorkbook(bytes, progress);
    if (!sheets) {
        return sheets.error();
    }
    for (Worksheet& sheet : *sheets) {
        const std::string name = sheet.name;
        file.tables.push_back({file.name, name, std::make_shared<Worksheet>(std::move(sheet))});
    }
    return Done{};
}

Status openJson(ImportFile& file, const JsonText& text, const Progress& progress) {
    if (isCastleFile(*text.value)) {
        auto model = readCastleModel(*text.value);
        if (!model) {
            return model.error();
        }
        file.castle = std::make_shared<CastleModel>(std::move(*model));
    }
    auto tables = file.castle ? readCastleTables(file.name, *text.value, *file.castle, progress)
                              : readJsonTables(file.name, text);
    if (!tables) {
        return tables.error();
    }
    file.tables = std::move(*tables);
    return Done{};
}

Status openTables(ImportFile& file, const std::string& bytes, const Mapping& mapping,
                  const Progress& progress) {
    static const std::set<std::string> wholeJson = {".json", ".jsonc", ".json5", ".cdb"};
    static const std::set<std::string> jsonLines = {".jsonl", ".ndjson"};
    const std::string extension = lowerCase(std::filesystem::path(file.name).extension().string());
    if (isWorkbookName(file.name)) {
        return openWorkbook(file, bytes, progress);
    }
    if (wholeJson.contains(extension) || jsonLines.contains(extension)) {
        auto text = decodeText(bytes, mapping.encoding);
        const auto parse = wholeJson.contains(extension) ? parseJsonText : parseJsonLines;
        const auto json = text ? parse(std::move(*text), progress) : text.error();
        return json ? openJson(file, *json, progress) : json.error();
    }
    auto sheet = readDelimited(file.name, bytes, mapping);
    if (!sheet) {
        return sheet.error();
    }
    file.tables.push_back({file.name, "", std::make_shared<Worksheet>(std::move(*sheet))});
    return Done{};
}

} // namespace

Result<ImportFile> openImportFile(const std::string& fileName, const std::string& bytes,
                                  const Mapping& mapping, const Progress& progress) {
    if (isLfsPointer(bytes)) {
        return Error{fileName + ": " + lfsPointerFault};
    }
    if (isPoName(fileName)) {
        return ImportFile{fileName, {}, bytes};
    }
    ImportFile file = {fileName};
    if (const Status opened = openTables(file, bytes, mapping, progress); !opened) {
        return Error{fileName + ": " + opened.error().message, opened.error().fault};
    }
    if (file.tables.empty()) {
        return Error{fileName + ": It has no sheets."};
    }
    return file;
}

} // namespace playbench::editor
