#include "editor/exchange/workbooks/workbook.h"

#include "editor/exchange/workbooks/ods_reader.h"
#include "editor/exchange/workbooks/xlsx_reader.h"
#include "runtime/base/wording.h"

#include <filesystem>
#include <set>

namespace playbench::editor {
namespace {

constexpr auto lockedByPassword = "It is protected by a password. Save a copy without one.";

/// What a file is that is no ZIP archive.
Error describeOtherFile(const std::string& bytes) {
    using namespace std::string_view_literals;
    if (bytes.empty()) {
        return {"It is empty."};
    }
    if (!bytes.starts_with("\xD0\xCF\x11\xE0")) {
        return {"It is no XLSX or ODS workbook. Open it in a spreadsheet program, and save it as "
                ".xlsx or .ods."};
    }
    // Excel wraps an encrypted workbook in the container of its old format.
    if (bytes.find("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"sv) != std::string::npos) {
        return {lockedByPassword};
    }
    return {"It is in the format of Excel 97-2003 (.xls), which cannot be read. Save it as .xlsx."};
}

bool isEncryptedOds(Package& package) {
    bool isEncrypted = false;
    // A file whose manifest is missing or damaged may still have its content.
    std::ignore = package.read("META-INF/manifest.xml", [&](XmlPart& xml) {
        xml.forEachChild([&] { xml.forEach(u"encryption-data", [&] { isEncrypted = true; }); });
    });
    return isEncrypted;
}

Result<std::vector<Worksheet>> readPackage(Package& package) {
    if (package.has("_rels/.rels") || package.has("xl/workbook.xml")) {
        return readXlsx(package);
    }
    if (isEncryptedOds(package)) {
        return Error{lockedByPassword};
    }
    if (package.has("content.xml")) {
        return readOds(package);
    }
    if (package.has("Index/Document.iwa") || package.has("Index.zip")) {
        return Error{"It is in the format of Numbers, which cannot be read. In Numbers, choose "
                     "File > Export To > Excel."};
    }
    return Error{"It is a ZIP archive, but no XLSX or ODS workbook."};
}

} // namespace

bool isWorkbookName(const std::string& name) {
    static const std::set<std::string> extensions = {
        ".xlsx", ".xlsm", ".xltx", ".xltm", ".ods", ".ots", ".xls", ".xlsb", ".fods", ".numbers"};
    return extensions.contains(lowerCase(std::filesystem::path(name).extension().string()));
}

Result<std::vector<Worksheet>> readWorkbook(const std::string& bytes, const Progress& progress) {
    if (!bytes.starts_with("PK")) {
        return describeOtherFile(bytes);
    }
    auto package = Package::open(bytes, progress);
    auto sheets = package ? readPackage(*package) : package.error();
    if (sheets && sheets->empty()) {
        return Error{"It has no sheet with cells."};
    }
    return sheets;
}

} // namespace playbench::editor
