#pragma once

#include "editor/exchange/workbooks/package.h"
#include "editor/exchange/workbooks/workbook_builder.h"

namespace playbench::editor {

/// What the sheets of an XLSX file share.
struct XlsxContext {
    std::vector<std::string> strings;
    /// By a cell's style.
    std::vector<NumberFormat> formats;
    bool countsFrom1904 = false;
    /// Whether the file asks the program that opens it to work out every formula.
    bool asksToCalculate = false;
};

/// Reads a shared or inline string, without its phonetic reading.
std::string readXlsxString(XmlPart& xml);

/// Resolves the escapes such as _x000D_.
QString unescapeXlsx(const QString& text);

/// Reads a `worksheet` element into the builder's present sheet.
void readXlsxCells(XmlPart& xml, const XlsxContext& context, WorkbookBuilder& builder);

} // namespace playbench::editor
